//! Block positions as keys: a set bit, so that no key is zero, then a field for each class.
//!
//! A *spot* is an index into the anchors where a class fits. A field is the sorted list of its
//! pieces' spots, or a bit for each spot where that is no longer or the key has room to spare.

use super::family::{Class, Family};
use crate::engine::bits::Bits;
use crate::engine::search::Key;
use crate::puzzle::Symmetry;

pub(super) struct ClassField {
    pub anchors: Vec<usize>,
    /// For each cell that is an anchor, its spot.
    spots: Vec<u16>,
    pub count: usize,
    at: usize,
    /// The bits of a listed spot, or 0 when there is a bit for each spot.
    width: usize,
}

impl ClassField {
    fn bits(&self) -> usize {
        if self.width == 0 { self.anchors.len() } else { self.width * self.count }
    }

    #[inline(always)]
    pub fn spot(&self, anchor: usize) -> usize {
        self.spots[anchor].into()
    }

    /// Whether a move flips the same bits wherever the class's other pieces are.
    #[inline(always)]
    pub fn only_flips(&self) -> bool {
        self.width == 0 || self.count == 1
    }

    /// Visits the spots of the class's pieces in rising order.
    #[inline(always)]
    pub fn each_spot<K: Key>(&self, key: K, mut visit: impl FnMut(usize)) {
        if self.count == 1 {
            return visit(self.listed(key, 0));
        }
        if self.width > 0 {
            for index in 0..self.count {
                visit(self.listed(key, index));
            }
            return;
        }
        for first in (0..self.anchors.len()).step_by(64) {
            let bits = key.field(self.at + first, (self.anchors.len() - first).min(64));
            for bit in bits.each() {
                visit(first + bit);
            }
        }
    }

    #[inline(always)]
    fn listed<K: Key>(&self, key: K, index: usize) -> usize {
        key.field(self.at + index * self.width, self.width) as usize
    }

    /// Adds the class's piece number `index`, counting in rising order of spots.
    #[inline(always)]
    pub fn with<K: Key>(&self, key: K, index: usize, spot: usize) -> K {
        match self.width {
            0 => key.flipped(self.at + spot, 1),
            width => key.flipped(self.at + index * width, spot as u64),
        }
    }

    #[inline(always)]
    fn moved<K: Key>(&self, key: K, from: usize, to: usize) -> K {
        if self.only_flips() {
            return self.with(self.with(key, 0, from), 0, to);
        }
        // Merges `to` into the list without `from`. `carried` is the largest spot not yet written.
        let mut moved = key;
        let mut carried = to;
        let mut written = 0;
        for spot in (0..self.count).map(|index| self.listed(key, index)) {
            if spot != from {
                moved = self.with(moved, written, self.listed(key, written) ^ spot.min(carried));
                carried = spot.max(carried);
                written += 1;
            }
        }
        self.with(moved, written, self.listed(key, written) ^ carried)
    }
}

/// What a class becomes in the mirror.
struct Image {
    class: usize,
    spots: Vec<u16>,
}

pub(super) struct Codec {
    pub family: Family,
    pub fields: Vec<ClassField>,
    /// Empty unless a position and its mirror image are equally far from the goal.
    images: Vec<Image>,
}

/// A position's key and its mirror image's. Searches know the position by the lesser.
#[derive(Clone, Copy)]
pub(super) struct Keys<K> {
    pub own: K,
    mirrored: K,
}

impl<K: Key> Keys<K> {
    #[inline(always)]
    pub fn canonical(self) -> K {
        self.own.min(self.mirrored)
    }
}

impl Codec {
    /// With `folds_mirrors`, a position and its mirror image share a canonical key where they can.
    pub fn new(family: Family, folds_mirrors: bool) -> Self {
        let anchors: Vec<_> = family.classes.iter().map(|class| family.spots(class)).collect();
        let width = |anchors: &[usize]| anchors.len().max(2).next_power_of_two().ilog2() as usize;
        let unlisted = |(class, anchors): (&Class, &Vec<usize>)| {
            if class.count == 1 { width(anchors) } else { anchors.len() }
        };
        let needs_lists = family.classes.iter().zip(&anchors).map(unlisted).sum::<usize>() >= 64;

        let mut fields = Vec::new();
        let mut at = 1;
        for (class, anchors) in family.classes.iter().zip(anchors) {
            let mut spots = vec![0; family.size.cells()];
            for (spot, &anchor) in (0..).zip(&anchors) {
                spots[anchor] = spot;
            }
            let width = width(&anchors);
            let is_listed = class.count == 1 || needs_lists && width * class.count < anchors.len();
            fields.push(ClassField {
                anchors,
                spots,
                count: class.count,
                at,
                width: if is_listed { width } else { 0 },
            });
            at += fields[fields.len() - 1].bits();
        }
        let image = |(own, class): (usize, usize)| {
            let shape = &family.classes[own].shape;
            let flip = |&anchor: &usize| Symmetry::MIRROR.shape(family.size, shape, anchor).1;
            let spots =
                fields[own].anchors.iter().map(flip).map(|anchor| fields[class].spots[anchor]);
            Image { class, spots: spots.collect() }
        };
        let mirrors = if folds_mirrors { family.mirror_classes() } else { None };
        let images = mirrors.into_iter().flatten().enumerate().map(image).collect();
        Self { family, fields, images }
    }

    pub fn bits(&self) -> usize {
        self.fields.last().map_or(1, |field| field.at + field.bits())
    }

    pub fn is_symmetric(&self) -> bool {
        !self.images.is_empty()
    }

    pub fn empty<K: Key>(&self) -> K {
        K::ZERO.flipped(0, 1)
    }

    /// The key with a piece at each pair of class and anchor.
    pub fn encode<K: Key>(&self, pieces: impl Iterator<Item = (usize, usize)>) -> K {
        let mut pieces: Vec<_> = pieces.collect();
        pieces.sort_unstable();
        let numbered = pieces
            .chunk_by(|one, other| one.0 == other.0)
            .flat_map(|alike| alike.iter().enumerate());
        numbered.fold(self.empty(), |key, (index, &(class, anchor))| {
            self.fields[class].with(key, index, self.fields[class].spot(anchor))
        })
    }

    /// The anchor of each piece. Those of one class are given theirs in reading order.
    pub fn decode<K: Key>(&self, key: K, class_of: &[usize]) -> Vec<usize> {
        let anchors_of = |field: &ClassField| {
            let mut anchors = Vec::new();
            field.each_spot(key, |spot| anchors.push(field.anchors[spot]));
            anchors.into_iter()
        };
        let mut by_class: Vec<_> = self.fields.iter().map(anchors_of).collect();
        class_of.iter().filter_map(|&class| by_class[class].next()).collect()
    }

    /// `scratch` is only room to work in.
    #[inline(always)]
    pub fn keys<K: Key>(&self, own: K, scratch: &mut Vec<u16>) -> Keys<K> {
        let mut mirrored = if self.is_symmetric() { self.empty() } else { own };
        for (field, image) in self.fields.iter().zip(&self.images) {
            let target = &self.fields[image.class];
            if field.only_flips() {
                field.each_spot(own, |spot| {
                    mirrored = target.with(mirrored, 0, image.spots[spot].into())
                });
                continue;
            }
            scratch.clear();
            field.each_spot(own, |spot| scratch.push(image.spots[spot]));
            scratch.sort_unstable();
            for (index, &spot) in scratch.iter().enumerate() {
                mirrored = target.with(mirrored, index, spot.into());
            }
        }
        Keys { own, mirrored }
    }

    /// The bits that a piece on `spot` gives to a key and to its mirror image's, if its field only flips.
    pub fn parts(&self, class: usize, spot: usize) -> [u64; 2] {
        let own = self.fields[class].with(0, 0, spot);
        let mirrored =
            |image: &Image| self.fields[image.class].with(0, 0, image.spots[spot].into());
        [own, self.images.get(class).map_or(own, mirrored)]
    }

    /// If the goal is about one piece alone, its field's bits in a narrow key, and their value there.
    pub fn goal_bits(&self) -> Option<[u64; 2]> {
        let mut wanted = self
            .family
            .classes
            .iter()
            .zip(&self.fields)
            .filter(|(class, _)| !class.targets.is_empty());
        let (Some((Class { targets, count: 1, .. }, field)), None) = (wanted.next(), wanted.next())
        else {
            return None;
        };
        let spot = field.anchors.binary_search(&targets[0]).ok()?;
        Some([(1 << field.width) - 1, spot].map(|value| field.with(0, 0, value)))
    }

    /// The keys after a piece of `class` moves from one spot to another.
    #[inline(always)]
    pub fn moved<K: Key>(&self, keys: Keys<K>, class: usize, from: usize, to: usize) -> Keys<K> {
        let own = self.fields[class].moved(keys.own, from, to);
        let mirrored = self.images.get(class).map_or(own, |image| {
            self.fields[image.class].moved(
                keys.mirrored,
                image.spots[from].into(),
                image.spots[to].into(),
            )
        });
        Keys { own, mirrored }
    }
}
