//! Plays a scene in the terminal, with keys to pause, step and quit.

use std::io;
use std::time::{Duration, Instant};

use console::{Term, measure_text_width, truncate_str};
use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use crate::cli::pictures::terminal::frame_after;
use crate::output::picture::Scene;
use crate::runtime::Cancel;

const KEYS: &str = "space pauses, the arrows step, q quits";
/// How long a wait for a key goes without a look for a signal.
const SIGNAL_POLL: Duration = Duration::from_millis(50);

/// Whether standard output is a colour terminal with room for a frame.
pub(super) fn fits_terminal(scene: &Scene) -> bool {
    let screen = Term::stdout();
    let fits = |lines: Vec<String>| {
        lines.len() + 1 < screen.size().0.into()
            && measure_text_width(&lines[0]) <= screen.size().1.into()
    };
    screen.is_term() && console::colors_enabled() && fits(frame_after(scene, 0))
}

/// Keys come one at a time until this is dropped.
struct Keyboard;

impl Keyboard {
    fn open() -> Option<Self> {
        enable_raw_mode().ok().map(|()| Self)
    }

    /// `None` at the `deadline`. A signal is the escape key.
    fn key(&self, deadline: Option<Instant>, cancel: &Cancel) -> io::Result<Option<KeyCode>> {
        while !cancel.is_cancelled() {
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if !event::poll(left.map_or(SIGNAL_POLL, |left| left.min(SIGNAL_POLL)))? {
                if left.is_some_and(|left| left <= SIGNAL_POLL) {
                    return Ok(None);
                }
                continue;
            }
            if let Some(key) = event::read()?.as_key_press_event() {
                let is_interrupt =
                    key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char('c');
                if is_interrupt {
                    // A terminal in raw mode sends the key, and not its signal.
                    signal_hook::low_level::raise(signal_hook::consts::SIGINT)?;
                }
                return Ok(Some(if is_interrupt { KeyCode::Esc } else { key.code }));
            }
        }
        Ok(Some(KeyCode::Esc))
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        _ = disable_raw_mode();
    }
}

pub(super) fn play(scene: &Scene, delay: Duration, cancel: &Cancel) -> io::Result<()> {
    let screen = Term::buffered_stdout();
    let last = scene.steps.len();
    let keyboard = (last > 0).then(Keyboard::open).flatten();
    let mut shown = 0;
    let mut is_paused = false;
    loop {
        let mut lines = frame_after(scene, shown);
        if keyboard.is_some() {
            lines.push(truncate_str(KEYS, screen.size().1.into(), "").into_owned());
        }
        for line in &lines {
            screen.clear_line()?;
            screen.write_line(&format!("{line}\r"))?;
        }
        screen.flush()?;
        if shown == last && !is_paused || cancel.is_cancelled() {
            return Ok(());
        }
        let key = match &keyboard {
            Some(keyboard) => keyboard.key((!is_paused).then(|| Instant::now() + delay), cancel)?,
            None => {
                std::thread::sleep(delay);
                None
            }
        };
        match key {
            None => shown += 1,
            Some(KeyCode::Char('q' | 'Q') | KeyCode::Esc) => return Ok(()),
            Some(KeyCode::Char(' ')) => is_paused = !is_paused,
            Some(KeyCode::Right | KeyCode::Down | KeyCode::Char('n' | '.')) => {
                shown = last.min(shown + 1);
                is_paused = true;
            }
            Some(KeyCode::Left | KeyCode::Up | KeyCode::Char('p' | ',')) => {
                shown = shown.saturating_sub(1);
                is_paused = true;
            }
            Some(_) => {}
        }
        screen.move_cursor_up(lines.len())?;
    }
}
