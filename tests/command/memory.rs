//! Every command stays within 1.1 times `--memory`, or gives up.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::Stdio;

use crate::sandbox::*;

impl Sandbox {
    /// Runs the command under a limit in MiB, and fails if it is ever seen to hold much more.
    #[track_caller]
    fn within(&self, limit: usize, arguments: &str) -> Run {
        let mut command = self.command(&format!("{arguments} --memory {limit}M"));
        let [out, err] = ["stdout", "stderr"].map(|name| File::create(self.path(name)).unwrap());
        let mut running =
            Running(command.stdin(Stdio::null()).stdout(out).stderr(err).spawn().unwrap());
        let status_file = format!("/proc/{}/status", running.0.id());
        let high_water_mark = || {
            let status = std::fs::read_to_string(&status_file).ok()?;
            status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<usize>().ok()
        };
        let mut kibibytes = 0;
        wait_until(|| {
            kibibytes = high_water_mark().unwrap_or(kibibytes);
            running.0.try_wait().unwrap().is_some()
        });
        assert!((1..=limit * 1024 * 11 / 10).contains(&kibibytes), "{arguments}: {kibibytes} KiB");
        Run {
            status: running.status().unwrap(),
            out: self.read("stdout"),
            err: self.read("stderr"),
        }
    }
}

#[test]
fn verify_and_show_hold_neither_all_the_boards_nor_all_the_answers() {
    let sandbox = Sandbox::new();
    let numbers = || 0..200_000;
    sandbox.write("boards", String::from_iter(numbers().map(|id| format!("b{id}: {EIGHT}"))));
    sandbox.write("lines", EIGHT_ANSWER.repeat(200_000));
    let record = |id| format!("{{\"id\": \"b{id}\", \"moves\": \"{}\"}}\n", EIGHT_ANSWER.trim());
    sandbox.write("records", String::from_iter(numbers().rev().map(record)));
    for answers in ["lines", "records"] {
        sandbox.within(40, &format!("verify boards {answers}")).exits(0).says("200000 valid");
    }
    let shown = sandbox.within(40, "show boards --board b199999 --answer records").exits(0).out;
    assert_eq!(shown.matches("Step").count(), 9);
}

#[test]
fn a_long_answer_is_held_once_or_given_up_alone() {
    let sandbox = Sandbox::with(&[("boards", "1 2/0 3\n1 2/0 3\n")]);
    for (detour, last) in [("1 1 ", "3"), ("UD", "R")] {
        let long = detour.repeat(12_000_000 / detour.len()) + last;
        sandbox.write("answers", format!("{long}\n3\n"));
        sandbox.within(40, "verify boards answers").exits(0).says("2 valid");
    }
    sandbox.write("grids", format!("{CONTEST}\n{CONTEST}"));
    sandbox.write("answers", format!("{}11\n12\n\n11\n12\n", "10\n".repeat(8_000_000)));
    sandbox.within(24, "verify grids answers").exits(1).says("out of memory").says("1 valid");
}

#[test]
fn generate_keeps_the_starts_that_it_lists_as_keys() {
    let sandbox = Sandbox::new();
    let arguments = "generate 2x5 --length 1-55 --count 3 --seed 1";
    assert_eq!(sandbox.within(50, arguments).exits(0).out, sandbox.out(arguments));
    sandbox.within(20, arguments).exits(2).says("out of memory");
    sandbox.within(16, "generate 4x4 --unique --count 2000000").exits(2).says("out of memory");
}

#[test]
fn pictures_of_large_pieces_and_of_many_stay_small() {
    let sandbox = Sandbox::new();
    let grid = |side: usize, label: &dyn Fn(usize, usize) -> String| {
        let row =
            |row| String::from_iter((0..side).map(|column| format!("|{}", label(row, column))));
        Vec::from_iter((0..side).map(row)).join("/")
    };
    let square = |first: usize| {
        let is_inside = |at| (first..first + 63).contains(&at);
        grid(64, &|row, column| if is_inside(row) && is_inside(column) { "A" } else { "." }.into())
    };
    sandbox.write("square", format!("{} -> {}", square(0), square(1)));
    let nested = grid(256, &|row, column| format!("p{}", row.max(column)));
    sandbox.write("nested", format!("{nested} -> {nested} by label"));
    sandbox.write("tiles", sandbox.out("generate 256x256 --seed 1"));
    for picture in ["png", "gif", "svg"] {
        sandbox.within(40, &format!("show square -o square.{picture}")).exits(0);
        for board in ["nested", "tiles"] {
            sandbox.within(50, &format!("show {board} --still -o {board}.{picture}")).exits(0);
        }
    }
    sandbox.within(24, "show tiles -o tiles.png").exits(1).says("out of memory");
}

#[test]
fn a_search_whose_positions_have_thousands_of_moves_keeps_within_its_memory() {
    // Forty cells of an open 16x16, which must each move on by one label.
    let grid = |shift: usize| {
        let cell = |cell: usize| match (cell % 6, cell / 6) {
            (0, piece @ ..40) => format!("|p{}", (piece + shift) % 40),
            _ => "|.".to_owned(),
        };
        let row = |row: usize| String::from_iter((16 * row..16 * row + 16).map(cell));
        Vec::from_iter((0..16).map(row)).join("/")
    };
    let sandbox = Sandbox::with(&[("board", &format!("{} -> {} by label", grid(0), grid(1)))]);
    for jobs in [1, 8] {
        let arguments =
            format!("solve board --metric piece --effort shortest --algorithm bfs -j{jobs}");
        sandbox.within(100, &arguments).exits(1).says("out of memory");
    }
}

#[test]
fn a_page_of_many_boards_a_long_record_and_a_wide_analysis_keep_within_their_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", sandbox.out("generate 3x3 --count 10000 --seed 1"));
    sandbox.within(32, "show boards --all -o page.html").exits(0);

    let notes = "1,".repeat(7_000_000);
    sandbox.write("records", format!("{{\"notes\": [{notes}1]}}\n{{\"board\": \"1 2/0 3\"}}\n"));
    sandbox.within(32, "solve records").exits(1).says("longer than the limit").says("1 solved");

    let empty_rows = format!("/{}", ".".repeat(256)).repeat(254);
    let rest = ".".repeat(255);
    sandbox.write("wide", format!("A{rest}{empty_rows}/.{rest} -> .{rest}{empty_rows}/{rest}A"));
    sandbox.within(32, "analyze wide --list 1").exits(0).says("mean length 510");
}
