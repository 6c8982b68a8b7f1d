//! Seeded property tests of the reader.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::generate::{KlotskiMaker, Random, TileMaker};
use crate::puzzle::{Board, NamedGoal, Size};
use crate::solver::{Options, Solver};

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
            maker.walked(random.below(9), crate::Metric::Step, random)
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
        15 => tiles(2, 4).replace('/', "\n"),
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

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20000,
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
        let (mut expected, line) = (puzzles(&lines.join("\n")), line.index(lines.len()));
        prop_assert!(expected.len() == lines.len() && !expected.contains(&None));
        let place = place.index(lines[line].len());
        lines[line].replace_range(place..=place, &typo);
        let found = puzzles(&lines.join("\n"));
        prop_assert_eq!(found.len(), lines.len(), "{:?}", lines);
        expected[line].clone_from(&found[line]);
        prop_assert_eq!(found, expected, "{:?}", lines);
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

#[cfg(feature = "cli")]
#[test]
fn each_printed_position_of_rush_hour_reads_back() {
    let solver = Solver::new(Options::new().cache(None));
    for text in RUSH_HOUR {
        let puzzle: Puzzle = text.parse().unwrap();
        let (outcome, mut printed) = (solver.solve(&puzzle), Vec::new());
        let solution = outcome.solution().unwrap();
        crate::output::write_positions(&puzzle, &solution.moves, &mut printed).unwrap();
        let positions = puzzles(&String::from_utf8(printed).unwrap());
        assert_eq!(positions[0], Some(puzzle));
        let left = |position: &Option<Puzzle>| {
            assert!(matches!(position, Some(Puzzle(Board::Blocks(board))) if board.has_cars));
            solver.solve(position.as_ref().unwrap()).solution().unwrap().len()
        };
        assert!(positions.iter().map(left).eq((0..=solution.len()).rev()), "{text}");
    }
}
