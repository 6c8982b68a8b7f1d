//! The `slidesolve` command.

fn main() -> std::process::ExitCode {
    slidesolve::__run_command()
}
