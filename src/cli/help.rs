//! What `-h` and `--help` show besides the flags' own descriptions.

use clap::Command;

/// The flags that most people need. `-h` shows only these, and `--help` all.
const USUAL_FLAGS: [(&str, &[&str]); 6] = [
    ("solve", &["format", "output", "goal", "metric", "effort", "timeout", "resume"]),
    ("validate", &["goal", "size", "quiet"]),
    ("analyze", &["format", "space", "list", "goal", "metric"]),
    ("verify", &["shortest", "score", "extract", "format", "goal", "metric"]),
    ("generate", &["count", "length", "seed", "unique", "like", "format", "output"]),
    ("show", &["output", "board", "all", "still", "answer", "metric"]),
];

const ENDING_A_SEARCH: &str = "\
Three ways to end a search:
  --timeout 30s   gives up on a board that has no answer by then; the answers stay the same
  --deadline 2s   takes the best answer found by then, proven or not; it may vary between runs
  --nodes 50M     sets the work for an answer that is not proven; it uses no clock, so it repeats";

fn with_short_help(command: Command, usual: &[&str]) -> Command {
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let has_deadline = command.get_arguments().any(|flag| flag.get_id() == "deadline");
    let closing =
        if has_deadline { format!("{ENDING_A_SEARCH}\n\n{examples}") } else { examples.clone() };
    command
        .mut_args(|flag| {
            let is_usual = flag.get_long().is_none_or(|name| usual.contains(&name));
            flag.hide_short_help(!is_usual)
        })
        .after_help(format!("--help lists every option.\n\n{examples}"))
        .after_long_help(closing)
}

pub(super) fn added_to(command: Command) -> Command {
    USUAL_FLAGS.into_iter().fold(command, |command, (name, usual)| {
        command.mut_subcommand(name, |own| with_short_help(own, usual))
    })
}
