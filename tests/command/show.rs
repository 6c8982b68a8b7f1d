//! `show`, help and completions.

use crate::sandbox::*;

#[test]
fn pictures_show_every_piece_and_every_step() {
    let sandbox = Sandbox::with(&[("board", "&&./B.. -> .../.&&")]);
    sandbox.out("show board -o board.svg");
    let svg = sandbox.read("board.svg");
    assert!(
        svg.contains(">&amp;</text>") && svg.contains(">B</text>") && svg.contains(";64 64\""),
        "{svg}"
    );

    sandbox.out("show board -o board.gif");
    let decoder = gif::DecodeOptions::new()
        .read_info(std::fs::File::open(sandbox.path("board.gif")).unwrap())
        .unwrap();
    assert_eq!(decoder.into_iter().map(Result::unwrap).count(), 1 + 2 * 4);
    assert_eq!(sandbox.out("show board"), sandbox.out("solve board --format boards"));
    sandbox.run("show board -o board.jpg").exits(2);
}

#[test]
fn a_gif_keeps_to_the_delay() {
    let sandbox = Sandbox::with(&[("board", "8 6 7/2 5 4/3 0 1")]);
    for milliseconds in [5, 30, 50, 110, 1000] {
        sandbox.out(&format!("show board -o board.gif --delay {milliseconds}ms"));
        let decoder = gif::DecodeOptions::new()
            .read_info(std::fs::File::open(sandbox.path("board.gif")).unwrap())
            .unwrap();
        let delays: Vec<_> =
            decoder.into_iter().map(|frame| 10 * u32::from(frame.unwrap().delay)).collect();
        // The first and the last frame are pauses.
        let moving: u32 = delays[1..delays.len() - 1].iter().sum();
        assert!(
            (31 * milliseconds - moving) <= 30.max(milliseconds)
                && delays.iter().all(|&delay| delay >= 20),
            "{delays:?}"
        );
    }
}

#[test]
fn a_still_needs_no_answer_and_a_given_answer_plays_to_its_first_bad_move() {
    let sandbox = Sandbox::with(&[
        ("boards", "stuck: 2 1/3 0\neasy: 1 2/0 3\n"),
        ("answers", "easy: U D D R"),
        ("odd", "\u{ffff}. -> .\u{ffff}"),
    ]);
    assert_eq!(sandbox.out("show boards --still"), "Step 0\n2 1\n3 *\n");
    sandbox.out("show boards --board stuck -o still.png");
    let still =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(sandbox.path("still.png")).unwrap()))
            .read_info()
            .unwrap();
    assert_eq!(still.info().size(), (152, 152));
    let played = sandbox
        .run("show boards --board easy --answer answers")
        .exits(1)
        .says("answers:1: move 3")
        .out;
    assert_eq!(played.matches("Step").count(), 3);
    sandbox.run("show boards --board other").exits(2).says("none has the id");
    sandbox.out("show odd -o odd.svg");
    assert!(sandbox.read("odd.svg").contains(">\u{fffd}</text>"));
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    let sandbox = Sandbox::new();
    for command in
        ["", "solve", "validate", "analyze", "verify", "generate", "show", "tables", "completions"]
    {
        assert!(sandbox.out(&format!("{command} --help")).contains("Example"), "{command}");
    }
    assert!(sandbox.out("completions bash").contains("--resume"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    use rustix::pty::{self, OpenptFlags};
    use rustix::termios::{self, LocalModes, Winsize};

    let sandbox = Sandbox::with(&[("board", EIGHT)]);
    for (signal, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let controller = pty::openpt(flags).unwrap();
        pty::unlockpt(&controller).unwrap();
        let terminal = pty::ioctl_tiocgptpeer(&controller, flags).unwrap();
        termios::tcsetwinsize(
            &terminal,
            Winsize { ws_row: 40, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        let is_raw =
            || !termios::tcgetattr(&terminal).unwrap().local_modes.contains(LocalModes::ICANON);

        let mut command = sandbox.command("show board --delay 1h");
        command.env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR");
        command.stdin(terminal.try_clone().unwrap()).stdout(terminal.try_clone().unwrap());
        let mut player = Running(command.spawn().unwrap());
        wait_until(is_raw);
        player.signal(signal);
        assert_eq!((player.fatal_signal(), is_raw()), (Some(number), false), "{signal}");
    }
}

#[test]
fn all_boards_get_a_file_each_or_one_page() {
    let sandbox = Sandbox::with(&[("boards", "1 2/0 3\n1 1/0 3\n中文./... -> .../中文.\n")]);
    for extension in ["svg", "png", "gif"] {
        sandbox
            .run(&format!("show boards --all -o {extension} --ext {extension}"))
            .exits(1)
            .says("boards:2: ");
        assert_eq!(
            sandbox.visible(extension),
            [1, 3].map(|index| format!("{index:06}.{extension}"))
        );
    }
    assert!(sandbox.read("svg/000001.svg").contains(">1 / 1</text>"));
    sandbox.write("many", "1230\n".repeat(10_001));
    sandbox.run("show many --all -o page.html").exits(2).says("--shard 1/2");
    sandbox.out("show many --all -o page.html --shard 2/5000");
    assert_eq!(sandbox.read("page.html").matches(r#""status":"solved""#).count(), 2);
}

#[test]
fn labels_that_the_font_lacks_are_still_told_apart() {
    let sandbox = Sandbox::with(&[("board", "中文./... -> .../中文.")]);
    sandbox.out("show board -o board.png");
    let file = std::io::Cursor::new(std::fs::read(sandbox.path("board.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().line_size;
    // Where a label's pixels differ from the paint beside them.
    let ink =
        |left: usize| {
            let rows = pixels.chunks(width).skip(24).take(40);
            Vec::from_iter(rows.flat_map(|row| {
                row[left..left + 44].iter().map(move |&pixel| pixel != row[left - 5])
            }))
        };
    assert_ne!(ink(22), ink(86));
}

#[test]
fn an_output_that_looks_like_a_file_gets_a_note() {
    let sandbox = Sandbox::new();
    sandbox.pipe("solve -o answer.txt", "1 2/0 3").exits(0).says("-o names a folder");
}

#[cfg(target_os = "linux")]
#[test]
fn records_on_a_terminal_pass_no_escape_characters() {
    use std::io::{BufRead, BufReader};

    use rustix::pty::{self, OpenptFlags};

    let sandbox = Sandbox::with(&[("board", r#"{"id": "a\u001b[2J\u009b", "board": "1 2/0 3"}"#)]);
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let controller = pty::openpt(flags).unwrap();
    pty::unlockpt(&controller).unwrap();
    let terminal = pty::ioctl_tiocgptpeer(&controller, flags).unwrap();
    let mut command = sandbox.command("solve board --format csv -q");
    assert!(command.stdout(terminal).status().unwrap().success());
    let record = BufReader::new(std::fs::File::from(controller)).lines().nth(1).unwrap().unwrap();
    assert!(record.starts_with(r"a\u{1b}[2J\u{9b},"), "{record}");
}

#[test]
fn short_help_has_the_usual_flags_and_long_help_has_all() {
    let sandbox = Sandbox::new();
    let flags = |help: &str| help.lines().filter(|line| line.trim_start().starts_with('-')).count();
    for command in ["solve", "validate", "analyze", "verify", "generate", "show"] {
        let [short, long] = ["-h", "--help"].map(|help| sandbox.out(&format!("{command} {help}")));
        assert!((4..=10).contains(&flags(&short)) && flags(&long) > flags(&short), "{short}");
    }
    assert!(sandbox.out("solve --help").contains("Three ways to end a search"));
}
