//! Seeded property tests of the reader.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::halting::entries_with_pauses;
use crate::generate::{KlotskiMaker, TileMaker};
use crate::input::Settings;
use crate::input::text::entries_of;
use crate::puzzle::{Metric, NamedGoal, Puzzle, Size};
use crate::runtime::random::Random;

const RUSH_HOUR: [&str; 4] = [
    "BBoCooDooCoEDAACoEDoFGGEooFoHHIIIooo",
    "ooooooooBoooAABooCoooooCooooxooooooo",
    ".AAD..EE.D.GXXHF.G..HFBG..CCB.......",
    ".bb.d.ffh.d.xxh.dcii...c..eee....ggg",
];
const LINE_FORMS: usize = 14;
const FORMS: usize = LINE_FORMS + 6;

/// A random board in one of the forms. The first [`LINE_FORMS`] take one line.
fn written(form: usize, seed: u64) -> String {
    let random = &mut Random::new(seed);
    let mut tiles = |rows, columns| {
        let size = Size::new(rows, columns);
        let maker = TileMaker::new(size, NamedGoal::Last.tiles(size));
        // The top rows of a board that is nearly solved are a whole board too.
        let is_easy = random.below(2) == 0;
        if is_easy {
            maker.walked(random.below(9), Metric::Step, random)
        } else {
            maker.uniform(random)
        }
        .to_string()
    };
    let nested = |board: String| format!("[[{}]]", board.replace(' ', ",").replace('/', "],["));
    match form {
        0 => tiles(3, 3).replace('/', " "),
        1 => tiles(3, 3).replace(['/', ' '], ""),
        2 => tiles(3, 3).replace(' ', ""),
        3 => tiles(3, 4),
        4 => tiles(4, 4).replace(['/', ' '], ","),
        5 => format!("b{}: {}", seed % 100, tiles(4, 4).replace('/', " ")),
        6 => format!("{} -> {}", tiles(2, 3), tiles(2, 3)),
        7 => nested(tiles(3, 3)),
        8 => format!("[{}]", tiles(4, 4).replace(['/', ' '], ", ")),
        9 => format!(r#"{{"id": {}, "board": {}}}"#, seed % 100, nested(tiles(3, 3))),
        10 => KlotskiMaker::default().uniform(random),
        11 => random.pick(&RUSH_HOUR).to_owned(),
        12 => format!("12 {} 345", random.pick(&RUSH_HOUR)),
        13 => "AA./B.. -> .../.AA with vertical B".to_owned(),
        14 => tiles(4, 4).replace('/', "\n"),
        15 => tiles(2, 5).replace('/', "\n"),
        16 => tiles(5, 2).replace('/', "\n").replace(' ', ";"),
        17 => format!("Start:\n{}\nGoal:\n{}", tiles(3, 3), tiles(3, 3)).replace('/', "\n"),
        18 => format!("board = {}", nested(tiles(3, 3)).replace("],", "],\n    ")),
        _ => {
            let labels = KlotskiMaker::default().uniform(random);
            (0..5).map(|row| &labels[4 * row..][..4]).collect::<Vec<_>>().join("\n")
        }
    }
}

fn puzzles(text: &str) -> Vec<Option<Puzzle>> {
    let entries = entries_of(text.as_bytes(), &Settings::default());
    entries.iter().map(|entry| entry.puzzle().cloned()).collect()
}

fn piped_puzzles(text: &str, pauses: u64) -> Vec<Option<Puzzle>> {
    entries_with_pauses(text, pauses).iter().map(|entry| entry.puzzle().cloned()).collect()
}

/// A random grid's rows. Seeds that differ give boards of the same size.
fn grid(kind: usize, seed: u64) -> Vec<String> {
    const SIZES: [(usize, usize); 9] =
        [(3, 3), (4, 4), (5, 5), (3, 4), (4, 3), (2, 4), (5, 2), (6, 6), (4, 4)];
    let random = &mut Random::new(seed);
    let cut = |labels: &str, width| {
        Vec::from_iter((0..labels.len()).step_by(width).map(|at| labels[at..at + width].to_owned()))
    };
    match SIZES.get(kind) {
        Some(&(rows, columns)) => {
            let size = Size::new(rows, columns);
            let maker = TileMaker::new(size, NamedGoal::Last.tiles(size));
            // The last kind is nearly solved, so that its top rows are a whole board too.
            let board = if kind + 1 == SIZES.len() {
                maker.walked(random.below(30), Metric::Step, random)
            } else {
                maker.uniform(random)
            };
            board.grid_rows(&board.start, false).collect()
        }
        None if kind == SIZES.len() => cut(&KlotskiMaker::default().uniform(random), 4),
        None if kind == SIZES.len() + 1 => cut(random.pick(&RUSH_HOUR), 6),
        None => grid(0, seed).iter().map(|row| row.replace(' ', "")).collect(),
    }
}

const GRID_KINDS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Damage {
    DroppedRow,
    DoubledRow,
    JoinedRows,
    MistypedCell,
}

/// Four grids of one kind, one of which is damaged.
struct Damaged {
    texts: Vec<String>,
    sound: Vec<Option<Puzzle>>,
    place: usize,
    damage: Damage,
}

impl Damaged {
    /// `None` where the damage leaves a board that anyone could have meant, such as a 2x3.
    fn new(kind: usize, seed: u64) -> Option<Self> {
        use Damage::*;
        let random = &mut Random::new(seed);
        let mut grids: Vec<_> = (0..4).map(|_| grid(kind, random.below(1 << 40) as u64)).collect();
        let sound = grids.iter().flat_map(|rows| puzzles(&rows.join("\n"))).collect();
        let place = random.below(grids.len());
        let rows = &mut grids[place];
        let row = random.below(rows.len());
        let damage = random.pick(&[DroppedRow, DoubledRow, JoinedRows, MistypedCell]);
        match damage {
            DroppedRow => drop(rows.remove(row)),
            DoubledRow => rows.insert(row, rows[row].clone()),
            JoinedRows => {
                let upper = row.min(rows.len() - 2);
                let lower = rows.remove(upper + 1);
                let between = if lower.contains(' ') { " " } else { "" };
                rows[upper] += &format!("{between}{lower}");
            }
            MistypedCell => {
                let at = random.below(rows[row].len());
                let typo = random.pick(&["", " ", "1", "7", "l", "O", "Z", "/", ":", "11"]);
                rows[row].replace_range(at..=at, typo);
            }
        }
        let line = Vec::from_iter(rows.iter().map(|row| row.replace(['/', ':'], "Z"))).join("/");
        let is_board = [format!("{line}/"), line].iter().any(|text| text.parse::<Puzzle>().is_ok());
        let texts = grids.iter().map(|rows| rows.join("\n")).collect();
        (!is_board).then_some(Self { texts, sound, place, damage })
    }

    fn with_one_error(&self) -> Vec<Option<Puzzle>> {
        let mut expected = self.sound.clone();
        expected[self.place] = None;
        expected
    }
}

/// The texts of the damaged files for which `holds` fails.
fn counterexamples(
    gap: &str,
    holds: impl Fn(&Damaged, Vec<Option<Puzzle>>) -> bool,
) -> Vec<String> {
    let files =
        (0..GRID_KINDS).flat_map(|kind| (0..400).filter_map(move |seed| Damaged::new(kind, seed)));
    let failed = files.filter(|file| !holds(file, puzzles(&file.texts.join(gap))));
    failed
        .map(|file| format!("{:?} in {:?}", file.texts[file.place], file.texts.join(gap)))
        .collect()
}

#[test]
fn every_board_read_from_damaged_grids_that_touch_is_in_the_sound_file() {
    let failed = counterexamples("\n", |file, found| {
        found.contains(&None)
            && found.iter().all(|puzzle| puzzle.is_none() || file.sound.contains(puzzle))
    });
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn a_mistyped_cell_among_grids_that_touch_costs_only_its_board() {
    let failed = counterexamples("\n", |file, found| {
        file.damage != Damage::MistypedCell || found == file.with_one_error()
    });
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn a_damaged_grid_between_empty_lines_is_one_error() {
    let failed = counterexamples("\n\n", |file, found| found == file.with_one_error());
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let mut failed = Vec::new();
    for (kind, seed) in (0..GRID_KINDS).flat_map(|kind| (0..300).map(move |seed| (kind, seed))) {
        let random = &mut Random::new(seed);
        let grids: Vec<_> =
            (0..=random.below(3)).map(|number| grid(kind, 7 * seed + number as u64)).collect();
        let clean = Vec::from_iter(grids.iter().map(|rows| rows.join("\n"))).join("\n\n");
        let separator = random.pick(&[" ", "  ", ",", ", ", ";", "\t", "|"]);
        let (line_end, gap) = random.pick(&[
            ("\n", ""),
            ("\r\n", "\r\n"),
            ("\r", "\r"),
            ("\n\n", ""),
            ("\n", ",,,\n"),
        ]);
        let title = random.pick(&[
            "",
            "",
            "Level one",
            "Hard",
            "# a note",
            "Case 2",
            "// 1 2 3",
            "PUZZLE 7:",
        ]);
        let saved = |rows: &Vec<String>| {
            let is_spaced = rows[0].contains(' ');
            let resaved = |row: &String| match separator {
                _ if is_spaced => row.replace(' ', separator),
                "  " => row.clone(),
                _ => Vec::from_iter(row.chars().map(String::from)).join(separator),
            };
            let lines = (!title.is_empty())
                .then(|| title.to_owned())
                .into_iter()
                .chain(rows.iter().map(resaved));
            lines.map(|line| line + line_end).collect::<String>() + gap
        };
        let text: String = grids.iter().map(saved).collect();
        let expected = puzzles(&clean);
        if expected.contains(&None) || puzzles(&text) != expected {
            failed.push(format!("{text:?}"));
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn names_and_letters_read_the_same_in_any_case() {
    for text in [
        "start:\n1 2 3\n4 0 6\n7 5 8\ngoal:\n0 1 2\n3 4 5\n6 7 8",
        "start_node = [1, 2, 0, 3]\ngoal_node = [0, 1, 2, 3]",
        "{\"board\": \"1 2 3 4 0 5\", \"n_rows\": 2, \"goal\": \"first\"}",
        "id,t0,t1,t2,t3,t4,t5,t6,t7,t8\n1,1,2,3,4,nan,6,7,5,8",
        "hfgbedc.a",
        "123456789a0bdefc",
    ] {
        assert!(matches!(puzzles(text)[..], [Some(_)]), "{text}");
        assert_eq!(puzzles(&text.to_uppercase()), puzzles(text), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_changed_character_costs_at_most_its_own_board(
        form in 0..LINE_FORMS,
        seeds in prop::collection::vec(any::<u64>(), 1..5),
        line in any::<prop::sample::Index>(),
        place in any::<prop::sample::Index>(),
        // Not the marks that begin a comment.
        typo in "[ \"$-~\t]?",
    ) {
        let mut lines: Vec<_> = seeds.iter().map(|&seed| written(form, seed)).collect();
        let mut expected = puzzles(&lines.join("\n"));
        let line = line.index(lines.len());
        prop_assert!(expected.len() == lines.len() && !expected.contains(&None));
        let place = place.index(lines[line].len());
        lines[line].replace_range(place..=place, &typo);
        let found = puzzles(&lines.join("\n"));
        prop_assert_eq!(found.len(), lines.len(), "{:?}", lines);
        // The slip may leave a board, but then it is the one that the line is by itself.
        if found[line].is_none() || found[line] == lines[line].parse().ok() {
            expected[line].clone_from(&found[line]);
        }
        prop_assert_eq!(found, expected, "{:?}", lines);
    }

    #[test]
    fn a_comment_changes_nothing(
        boards in prop::collection::vec((0..FORMS, any::<u64>()), 1..4),
        gap in "\n|\n\n",
        commented in (0..FORMS, any::<u64>()),
        is_one_row in any::<bool>(),
        mark in "# |// |! |## ",
        place in any::<prop::sample::Index>(),
    ) {
        let texts: Vec<_> = boards.iter().map(|&(form, seed)| written(form, seed)).collect();
        let text = texts.join(&gap);
        let comment = written(commented.0, commented.1);
        let rows = comment.lines().take(if is_one_row { 1 } else { usize::MAX });
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        let place = place.index(lines.len() + 1);
        lines.splice(place..place, rows.map(|row| format!("{mark}{row}")));
        prop_assert_eq!(puzzles(&lines.join("\n")), puzzles(&text), "{:?}", lines);
    }

    #[test]
    fn a_pipe_that_pauses_briefly_reads_as_a_file_does(
        boards in prop::collection::vec((0..FORMS, any::<u64>()), 1..5),
        gap in "\n|\n\n",
        pauses in any::<u64>(),
    ) {
        let texts: Vec<_> = boards.iter().map(|&(form, seed)| written(form, seed)).collect();
        let text = texts.join(&gap);
        prop_assert_eq!(piped_puzzles(&text, pauses), puzzles(&text), "{:?}", texts);
    }

    #[test]
    fn a_board_reads_the_same_alone_among_others_and_as_printed(
        boards in prop::collection::vec((0..FORMS, any::<u64>()), 1..5),
        gap in "\n|\r\n|\r|\n\n|\n# note\n",
    ) {
        let texts: Vec<_> = boards.iter().map(|&(form, seed)| written(form, seed)).collect();
        let alone: Vec<_> = texts.iter().flat_map(|text| puzzles(text)).collect();
        prop_assert!(alone.len() == texts.len() && !alone.contains(&None), "{:?}", texts);
        prop_assert_eq!(&puzzles(&texts.join(&gap)), &alone, "{:?}", texts);
        let printed: Vec<_> = alone.iter().flatten().map(Puzzle::to_string).collect();
        prop_assert_eq!(puzzles(&printed.join("\n")), alone);
    }
}

#[test]
fn a_grid_after_a_stream_of_lines_is_waited_for() {
    let line = "BC.DBE.F.GAAHHAA.II.";
    let text = format!("{line}\n{line}\n..AA\n..AA\nB.CD\n.ECF\nGEHI");
    for pauses in 0..200 {
        assert_eq!(piped_puzzles(&text, pauses), puzzles(&text));
    }
}

#[cfg(feature = "cli")]
#[test]
fn each_printed_position_of_rush_hour_reads_back() {
    use crate::puzzle::Board;
    use crate::solver::{Options, Solver};

    let solver = Solver::new(Options::new().cache(None));
    for text in RUSH_HOUR {
        let puzzle: Puzzle = text.parse().unwrap();
        let outcome = solver.solve(&puzzle);
        let mut printed = Vec::new();
        let solution = outcome.solution().unwrap();
        crate::cli::formats::write_positions(&puzzle, &solution.moves, &mut printed).unwrap();
        let positions = puzzles(&String::from_utf8(printed).unwrap());
        assert_eq!(positions[0], Some(puzzle));
        let left = |position: &Option<Puzzle>| {
            assert!(
                matches!(position, Some(Puzzle { board: Board::Blocks(board), .. }) if board.has_cars)
            );
            solver.solve(position.as_ref().unwrap()).solution().unwrap().len()
        };
        assert!(positions.iter().map(left).eq((0..=solution.len()).rev()), "{text}");
    }
}
