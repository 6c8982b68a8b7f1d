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
