//! The lengths that a pack is to have, and how many boards each of them gets.

use std::fmt;
use std::str::FromStr;

use super::Lengths;

/// Rising ranges that do not touch. It reads and prints as `10,20,30-35`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LengthSet(Vec<Lengths>);

impl From<Lengths> for LengthSet {
    fn from(lengths: Lengths) -> Self {
        Self(vec![lengths])
    }
}

impl LengthSet {
    pub(super) fn ranges(&self) -> &[Lengths] {
        &self.0
    }

    pub(super) fn least(&self) -> usize {
        *self.0[0].start()
    }

    /// How many of them are no more than `most`.
    pub(super) fn count_up_to(&self, most: usize) -> u128 {
        let count = |range: &Lengths| {
            (*range.end().min(&most) as u128 + 1).saturating_sub(*range.start() as u128)
        };
        self.0.iter().map(count).sum()
    }

    pub(super) fn nth(&self, mut place: usize) -> usize {
        for range in &self.0 {
            match place.checked_sub(range.end() - range.start()) {
                Some(beyond @ 1..) => place = beyond - 1,
                _ => return range.start() + place,
            }
        }
        unreachable!("the place is within the count")
    }

    /// An equal share of `count` boards for each length. Fewer boards than lengths are spread over them.
    pub(super) fn shares(&self, count: u64) -> impl Iterator<Item = (usize, u64)> {
        let span = self.count_up_to(usize::MAX);
        let count = u128::from(count);
        let used = span.min(count);
        (0..used).map(move |number| {
            let length = self.nth((number * (span - 1) / (used - 1).max(1)) as usize);
            (length, (count / used + u128::from(number < count % used)) as u64)
        })
    }
}

impl FromIterator<Lengths> for LengthSet {
    fn from_iter<I: IntoIterator<Item = Lengths>>(ranges: I) -> Self {
        let mut ranges = Vec::from_iter(ranges);
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end().saturating_add(1);
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Self(ranges)
    }
}

impl FromStr for LengthSet {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (least, most) = part.split_once('-').unwrap_or((part, part));
            Some(least.trim().parse().ok()?..=most.trim().parse().ok()?)
                .filter(|range| !range.is_empty())
        };
        let set: Option<Self> = text.split(',').map(range).collect();
        set.ok_or("a length is a number of moves, a rising range such as 10-20, or a list such as 10,20,30-35")
    }
}

impl fmt::Display for LengthSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |range: &Lengths| match range.clone().into_inner() {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}-{most}"),
        };
        out.write_str(&Vec::from_iter(self.0.iter().map(text)).join(","))
    }
}

/// Shares `count` equally, but gives none more than its limit. The first get what does not divide.
#[cfg(any(test, feature = "cli"))]
pub(super) fn share_within(count: u64, limits: &[u64]) -> Vec<u64> {
    let mut rising = limits.to_vec();
    rising.sort_unstable();
    let mut left = count;
    let mut open = limits.len() as u64;
    for limit in rising {
        if limit > left / open {
            break;
        }
        left -= limit;
        open -= 1;
    }
    let Some(level) = left.checked_div(open) else { return limits.to_vec() };
    let mut odd = left % open;
    let share = |&limit: &u64| {
        let gets_odd = limit > level && odd > 0;
        odd -= u64::from(gets_odd);
        limit.min(level) + u64::from(gets_odd)
    };
    limits.iter().map(share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_sorted_and_joined() {
        let set: LengthSet = "30-35, 10,20,33-36,11".parse().unwrap();
        assert_eq!(set.to_string(), "10-11,20,30-36");
        assert_eq!(Vec::from_iter(set.shares(3)), [(10, 1), (31, 1), (36, 1)]);
    }

    #[test]
    fn the_others_make_up_for_lengths_that_have_too_few() {
        assert_eq!(share_within(21, &[2, 100, 0, 100, 5]), [2, 7, 0, 7, 5]);
        assert_eq!(share_within(5, &[9, 9, 9]), [2, 2, 1]);
        assert_eq!(share_within(9, &[1, 2]), [1, 2]);
    }
}
