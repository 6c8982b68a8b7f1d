//! Tests and lists the positions that meet a goal.

use super::codec::Codec;
use crate::engine::search::Key;
use crate::runtime::{Job, Reservation, Stop};

/// About as many tries at placing a piece as cost the same as expanding a position.
const TRIES_A_POSITION: usize = 8;
/// Placing recurses once for each piece that has a choice, so this bounds the stack.
const MOST_CHOICES: usize = 1024;

/// The list reserves this many bytes at a time.
const RESERVED_BYTES: usize = 1 << 16;

pub(super) fn is_goal<K: Key>(codec: &Codec, key: K) -> bool {
    let mut filled = 0;
    for (class, field) in codec.family.classes.iter().zip(&codec.fields) {
        if !class.targets.is_empty() {
            field.each_spot(key, |spot| {
                filled += usize::from(class.targets.binary_search(&field.anchors[spot]).is_ok());
            });
        }
    }
    filled == codec.family.target_count
}

/// Every goal position, unless listing them costs more than expanding `limit` positions.
pub(super) fn list<K: Key>(codec: &Codec, limit: usize, job: &Job) -> Result<Option<Vec<K>>, Stop> {
    let classes = &codec.family.classes;
    let mut candidates: Vec<_> = (0..classes.len())
        .flat_map(|class| classes[class].targets.iter().map(move |&anchor| (anchor, class)))
        .filter(|&(anchor, class)| codec.fields[class].anchors.binary_search(&anchor).is_ok())
        .collect();
    candidates.sort_unstable();
    let targets = candidates.chunk_by(|one, other| one.0 == other.0);
    let (forced, shared): (Vec<_>, Vec<_>) = targets.partition(|classes| classes.len() == 1);
    let mut lister = Lister {
        codec,
        taken: vec![false; codec.family.size.cells()],
        spots: vec![Vec::new(); classes.len()],
        by_area: (0..classes.len()).collect(),
        tries_left: limit.saturating_mul(TRIES_A_POSITION),
        goals: Ok(Vec::new()),
        room: job.memory.reservation(),
        scratch: Vec::new(),
    };
    // Large pieces first, so that dead ends show early.
    lister.by_area.sort_by_key(|&class| std::cmp::Reverse(classes[class].shape.area()));
    for target in &forced {
        lister.put(target[0].1, target[0].0);
    }
    let is_overdrawn =
        lister.spots.iter().zip(classes).any(|(spots, class)| spots.len() > class.count);
    if forced.len() + shared.len() < codec.family.target_count || is_overdrawn {
        return Ok(Some(Vec::new()));
    }
    let pieces: usize = classes.iter().map(|class| class.count).sum();
    if pieces - forced.len() > MOST_CHOICES || lister.fill(&shared).is_none() {
        return Ok(None);
    }
    lister.goals.map(Some)
}

struct Lister<'a, K> {
    codec: &'a Codec,
    taken: Vec<bool>,
    /// The spots filled so far, by class.
    spots: Vec<Vec<u16>>,
    by_area: Vec<usize>,
    tries_left: usize,
    /// The listing goes on if memory runs out, since it may yet prove too costly to be wanted.
    goals: Result<Vec<K>, Stop>,
    room: Reservation,
    scratch: Vec<u16>,
}

impl<K: Key> Lister<'_, K> {
    fn mark(&mut self, class: usize, anchor: usize, is_taken: bool) {
        let family = &self.codec.family;
        let cells = family.classes[class].shape.cells(family.size, anchor);
        for cell in cells {
            self.taken[cell] = is_taken;
        }
    }

    fn put(&mut self, class: usize, anchor: usize) {
        self.mark(class, anchor, true);
        self.spots[class].push(self.codec.fields[class].spot(anchor) as u16);
    }

    fn take_back(&mut self, class: usize, anchor: usize) {
        self.spots[class].pop();
        self.mark(class, anchor, false);
    }

    fn unplaced(&self, class: usize) -> usize {
        self.codec.family.classes[class].count - self.spots[class].len()
    }

    /// Fills targets that several classes could, given as pairs of anchor and class.
    fn fill(&mut self, targets: &[&[(usize, usize)]]) -> Option<()> {
        let Some((candidates, later)) = targets.split_first() else { return self.place(0, 0) };
        for &(anchor, class) in *candidates {
            self.tries_left = self.tries_left.checked_sub(1)?;
            if self.unplaced(class) > 0 {
                self.put(class, anchor);
                self.fill(later)?;
                self.take_back(class, anchor);
            }
        }
        Some(())
    }

    /// Places the loose pieces, from those of class `by_area[next]` on spot `lowest` or higher.
    fn place(&mut self, next: usize, lowest: usize) -> Option<()> {
        let mut waiting =
            (next..self.by_area.len()).filter(|&at| self.unplaced(self.by_area[at]) > 0);
        let Some(at) = waiting.next() else { return self.emit() };
        let class = self.by_area[at];
        let lowest = if at == next { lowest } else { 0 };
        let family = &self.codec.family;
        let anchors = &self.codec.fields[class].anchors;
        let end = anchors.len().saturating_sub(self.unplaced(class) - 1);
        for (spot, &anchor) in anchors[..end].iter().enumerate().skip(lowest) {
            self.tries_left = self.tries_left.checked_sub(1)?;
            if family.classes[class].shape.cells(family.size, anchor).all(|cell| !self.taken[cell])
            {
                self.put(class, anchor);
                self.place(at, spot + 1)?;
                self.take_back(class, anchor);
            }
        }
        Some(())
    }

    fn keep(&mut self, key: K) {
        let Ok(goals) = &mut self.goals else { return };
        goals.push(key);
        if let Err(stop) =
            self.room.resize(size_of_val(&goals[..]) / RESERVED_BYTES * RESERVED_BYTES)
        {
            self.goals = Err(stop);
        }
    }

    fn emit(&mut self) -> Option<()> {
        let mut key = self.codec.empty::<K>();
        for (field, spots) in self.codec.fields.iter().zip(&self.spots) {
            self.scratch.clone_from(spots);
            self.scratch.sort_unstable();
            for (index, &spot) in self.scratch.iter().enumerate() {
                key = field.with(key, index, spot.into());
            }
        }
        if self.codec.keys(key, &mut self.scratch).canonical() == key {
            self.keep(key);
        }
        // A position costs at least half an expansion, which keeps the list's memory in bounds.
        self.tries_left = self.tries_left.checked_sub(TRIES_A_POSITION / 2)?;
        Some(())
    }
}
