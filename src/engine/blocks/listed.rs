//! The fastest moves: each piece's straight slides are listed beforehand, and tried without a branch.
//!
//! It needs a board and a key of 64 bits each, and fields in which a move only flips bits.

use std::sync::Arc;

use super::codec::Codec;
use super::family::Lane;
use super::goals;
use crate::engine::bits::Bits;
use crate::engine::search::Space;
use crate::puzzle::{Direction, Metric};
use crate::runtime::{Job, Stop};

/// A position has fewer slides than this to try, or the list is not worth having.
const MOST_SLIDES: usize = 128;
/// Children are gathered up to this many before they are copied out.
const GATHERED: usize = 512;

#[derive(Clone, Copy)]
struct Slide {
    /// The cells that must be empty. A slide that only pads a list needs them all.
    needs: u64,
    /// The bits that it flips in the key, and in the mirror image's.
    flips: [u64; 2],
}

/// A piece on one spot.
struct Placed {
    covered: u64,
    /// Its part of the mirror image's key.
    mirrored: u64,
    /// All spots of a class have as many, so loops are regular.
    slides: std::ops::Range<usize>,
}

pub(super) struct ListedSpace {
    codec: Arc<Codec>,
    /// By class, then spot.
    placed: Vec<Vec<Placed>>,
    slides: Vec<[Slide; 4]>,
    /// Where the goal is one piece on one spot, the bits that tell, and their value.
    goal_bits: Option<[u64; 2]>,
}

impl ListedSpace {
    pub fn new(codec: &Arc<Codec>) -> Option<Self> {
        let family = &codec.family;
        let is_straight = family.metric != Metric::Piece
            || family.classes.iter().all(|class| class.lane != Lane::Free);
        if !is_straight
            || family.size.cells() > 64
            || codec.bits() > 64
            || !codec.fields.iter().all(|field| field.only_flips())
        {
            return None;
        }
        let mut space = Self {
            codec: Arc::clone(codec),
            placed: Vec::new(),
            slides: Vec::new(),
            goal_bits: codec.goal_bits(),
        };
        let mut tried = 0;
        for (class, field) in codec.fields.iter().enumerate() {
            let covered: Vec<_> = field
                .anchors
                .iter()
                .map(|&anchor| u64::of(family.classes[class].shape.cells(family.size, anchor)))
                .collect();
            let lists: Vec<_> =
                (0..covered.len()).map(|spot| slides_from(codec, class, spot, &covered)).collect();
            let longest = lists.iter().map(Vec::len).max().unwrap_or(0).next_multiple_of(4);
            let place = |(spot, mut list): (usize, Vec<Slide>)| {
                list.resize(longest, Slide { needs: u64::MAX, flips: [0; 2] });
                space.slides.extend(list.as_chunks().0);
                let slides = space.slides.len() - longest / 4..space.slides.len();
                Placed { covered: covered[spot], mirrored: codec.parts(class, spot)[1], slides }
            };
            let placed = lists.into_iter().enumerate().map(place).collect();
            space.placed.push(placed);
            tried += longest * field.count;
        }
        (tried < MOST_SLIDES).then_some(space)
    }
}

fn slides_from(codec: &Codec, class: usize, spot: usize, covered: &[u64]) -> Vec<Slide> {
    let family = &codec.family;
    let anchors = &codec.fields[class].anchors;
    let before = codec.parts(class, spot);
    let mut slides = Vec::new();
    for direction in Direction::ALL {
        let onward = |&spot: &usize| {
            anchors.binary_search(&family.size.step(anchors[spot], direction)?).ok()
        };
        let mut swept = 0;
        let most_steps = if family.metric == Metric::Step { 1 } else { usize::MAX };
        for to in std::iter::successors(onward(&spot), onward).take(most_steps) {
            let after = codec.parts(class, to);
            swept |= covered[to] & !covered[spot];
            slides
                .push(Slide { needs: swept, flips: [before[0] ^ after[0], before[1] ^ after[1]] });
        }
    }
    slides
}

impl ListedSpace {
    fn expand_with<const IS_SYMMETRIC: bool>(&self, parents: &[u64], children: &mut Vec<u64>) {
        let mut pieces = [&self.placed[0][0]; 64];
        let mut found = [0; GATHERED];
        let mut legal = 0;
        for &parent in parents {
            let mut count = 0;
            let mut occupied = 0;
            let mut mirrored = self.codec.empty::<u64>();
            for (field, placed) in self.codec.fields.iter().zip(&self.placed) {
                field.each_spot(parent, |spot| {
                    let piece = &placed[spot];
                    debug_assert!(occupied & piece.covered == 0, "pieces do not overlap");
                    occupied |= piece.covered;
                    mirrored ^= piece.mirrored;
                    pieces[count % 64] = piece;
                    count += 1;
                });
            }
            for piece in &pieces[..count] {
                for slides in &self.slides[piece.slides.clone()] {
                    for slide in slides {
                        let child = parent ^ slide.flips[0];
                        found[legal % GATHERED] =
                            if IS_SYMMETRIC { child.min(mirrored ^ slide.flips[1]) } else { child };
                        legal += usize::from(slide.needs & occupied == 0);
                    }
                }
            }
            if legal >= GATHERED - MOST_SLIDES {
                children.extend_from_slice(&found[..std::mem::take(&mut legal)]);
            }
        }
        children.extend_from_slice(&found[..legal]);
    }
}

impl Space<u64> for ListedSpace {
    fn expand(&self, parents: &[u64], children: &mut Vec<u64>) {
        if self.codec.is_symmetric() {
            self.expand_with::<true>(parents, children)
        } else {
            self.expand_with::<false>(parents, children)
        }
    }

    fn most_children(&self) -> usize {
        self.codec.family.most_moves().min(MOST_SLIDES)
    }

    fn is_goal(&self, key: u64) -> bool {
        self.goal_bits
            .map_or_else(|| goals::is_goal(&self.codec, key), |[mask, bits]| key & mask == bits)
    }

    fn goals(&self, limit: usize, job: &Job) -> Result<Option<Vec<u64>>, Stop> {
        goals::list(&self.codec, limit, job)
    }
}
