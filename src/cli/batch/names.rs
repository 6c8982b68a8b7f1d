//! File names for the boards of a stream: inside the folder whatever the id, and never shared.

use foldhash::HashSet;
use percent_encoding::percent_encode_byte;
use xxhash_rust::xxh3::xxh3_64;

const LONGEST_STEM: usize = 180;

#[derive(Default)]
pub(super) struct Names {
    /// Hashes of the stems taken, in lower case since some file systems ignore case.
    /// Counted names are left out, so a stream without ids needs no memory.
    taken: HashSet<u64>,
    has_counted: bool,
}

fn escaped(id: &str) -> String {
    // Windows keeps these names for devices, whatever extension follows.
    let name = id.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    let is_device = ["con", "prn", "aux", "nul"].contains(&name.as_str())
        || port.is_some_and(|number| {
            number.chars().count() == 1 && number.chars().all(char::is_numeric)
        });
    let mut stem = String::new();
    for letter in id.chars() {
        if stem.len() > LONGEST_STEM {
            break;
        }
        let is_plain = letter.is_alphanumeric()
            || matches!(letter, '-' | '_')
            || letter == '.' && !stem.is_empty() && !stem.ends_with('.');
        if is_plain && !(is_device && stem.is_empty()) {
            stem.push(letter);
        } else {
            stem.extend(letter.encode_utf8(&mut [0; 4]).bytes().map(percent_encode_byte));
        }
    }
    stem
}

impl Names {
    /// Keeps `stem` from being given out.
    pub fn reserve(&mut self, stem: &str) -> bool {
        self.taken.insert(xxh3_64(stem.to_lowercase().as_bytes()))
    }

    /// The stem for board number `index`, from 1. Boards must be asked for in order.
    pub fn stem(&mut self, id: Option<&str>, index: usize) -> String {
        let (stem, is_free) = match id.filter(|id| !id.is_empty()).map(escaped) {
            Some(stem) => {
                let was_counted = self.has_counted
                    && stem.parse().is_ok_and(|number: usize| {
                        number < index && stem == format!("{number:06}")
                    });
                let is_free = !was_counted && self.reserve(&stem);
                (stem, is_free)
            }
            None => {
                let stem = format!("{index:06}");
                self.has_counted = true;
                let is_free = !self.taken.contains(&xxh3_64(stem.as_bytes()));
                (stem, is_free)
            }
        };
        // No id can give this name, because `~` is always escaped.
        if is_free { stem } else { format!("{stem}~{index}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_inside_the_folder_and_apart() {
        let ids = [
            Some("é/../1"),
            Some("a"),
            Some("A"),
            None,
            Some("000004"),
            Some("000007"),
            None,
            Some(".."),
            Some("a~3"),
            Some("NUL.tar"),
            Some("com1"),
        ];
        let mut names = Names::default();
        let stems: Vec<_> = (1..).zip(ids).map(|(index, id)| names.stem(id, index)).collect();
        assert_eq!(
            stems,
            [
                "é%2F.%2E%2F1",
                "a",
                "A~3",
                "000004",
                "000004~5",
                "000007",
                "000007~7",
                "%2E.",
                "a%7E3",
                "%4EUL.tar",
                "%63om1"
            ]
        );
    }
}
