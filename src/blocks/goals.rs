//! Tests and lists the positions that meet a goal.

use super::codec::Codec;
use crate::search::Key;

/// About as many tries at placing a piece as cost the same as expanding a position.
const TRIES_A_POSITION: usize = 8;

pub(super) fn is_goal<K: Key>(codec: &Codec, key: K) -> bool {
    let mut classes = codec
        .family
        .classes
        .iter()
        .zip(&codec.fields)
        .filter(|(class, _)| !class.targets.is_empty());
    classes.all(|(class, field)| {
        let mut filled = 0;
        field.each_spot(key, |spot| {
            filled += usize::from(class.targets.binary_search(&field.anchors[spot]).is_ok())
        });
        filled == class.targets.len()
    })
}

/// Every goal position, unless listing them costs more than expanding `limit` positions.
pub(super) fn list<K: Key>(codec: &Codec, limit: usize) -> Option<Vec<K>> {
    let family = &codec.family;
    let mut lister = Lister {
        codec,
        taken: family.walls.clone(),
        spots: vec![Vec::new(); family.classes.len()],
        loose: Vec::new(),
        tries_left: limit.saturating_mul(TRIES_A_POSITION),
        goals: Vec::new(),
        scratch: Vec::new(),
    };
    for (number, class) in family.classes.iter().enumerate() {
        for &anchor in &class.targets {
            lister.mark(number, anchor, true);
            lister.spots[number].push(codec.fields[number].spot(anchor) as u16);
        }
        lister.loose.extend(std::iter::repeat_n(number, class.count - class.targets.len()));
    }
    // Large pieces first, so that dead ends show early.
    lister.loose.sort_by_key(|&class| std::cmp::Reverse(family.classes[class].shape.area()));
    lister.place(0, 0)?;
    Some(lister.goals)
}

struct Lister<'a, K> {
    codec: &'a Codec,
    taken: Vec<bool>,
    /// The spots filled so far, by class.
    spots: Vec<Vec<u16>>,
    /// The class of each piece that the goal leaves free.
    loose: Vec<usize>,
    tries_left: usize,
    goals: Vec<K>,
    scratch: Vec<u16>,
}

impl<K: Key> Lister<'_, K> {
    fn mark(&mut self, class: usize, anchor: usize, is_taken: bool) {
        let family = &self.codec.family;
        family.classes[class]
            .shape
            .cells(family.size, anchor)
            .for_each(|cell| self.taken[cell] = is_taken);
    }

    /// Places the loose pieces from number `next` on, the first of them no lower than `lowest`.
    fn place(&mut self, next: usize, lowest: usize) -> Option<()> {
        let Some(&class) = self.loose.get(next) else { return self.emit() };
        let (family, anchors) = (&self.codec.family, &self.codec.fields[class].anchors);
        let twins_after =
            self.loose[next + 1..].iter().take_while(|&&later| later == class).count();
        for (spot, &anchor) in
            anchors[..anchors.len().saturating_sub(twins_after)].iter().enumerate().skip(lowest)
        {
            self.tries_left = self.tries_left.checked_sub(1)?;
            if family.classes[class].shape.cells(family.size, anchor).all(|cell| !self.taken[cell])
            {
                self.mark(class, anchor, true);
                self.spots[class].push(spot as u16);
                self.place(next + 1, if twins_after > 0 { spot + 1 } else { 0 })?;
                self.spots[class].pop();
                self.mark(class, anchor, false);
            }
        }
        Some(())
    }

    fn emit(&mut self) -> Option<()> {
        let mut key = self.codec.empty::<K>();
        for (field, spots) in self.codec.fields.iter().zip(&self.spots) {
            self.scratch.clone_from(spots);
            self.scratch.sort_unstable();
            self.scratch
                .iter()
                .enumerate()
                .for_each(|(index, &spot)| key = field.with(key, index, spot.into()));
        }
        if self.codec.keys(key, &mut self.scratch).folded() == key {
            self.goals.push(key);
        }
        // A position costs at least half an expansion, which keeps the list's memory in bounds.
        self.tries_left = self.tries_left.checked_sub(TRIES_A_POSITION / 2)?;
        Some(())
    }
}
