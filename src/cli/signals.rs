//! Ctrl-C and SIGTERM: stop the searches, and leave time to save what is finished.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::runtime::Cancel;

/// After this, the process ends even if it is stuck behind a reader that has stalled.
const GRACE: Duration = Duration::from_secs(2);

/// Holds the number of the signal that has come, or 0.
#[derive(Clone, Default)]
pub(super) struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// From now on, a signal cancels the token that this returns.
    pub fn catch(&self) -> Result<Cancel> {
        self.catch_these(&[SIGINT, SIGTERM])
    }

    /// The same for every signal that ends a process politely, for whoever must restore a terminal.
    pub fn catch_all(&self) -> Result<Cancel> {
        #[cfg(unix)]
        let signals = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT];
        #[cfg(not(unix))]
        let signals = [SIGINT, SIGTERM];
        self.catch_these(&signals)
    }

    fn catch_these(&self, signals: &[i32]) -> Result<Cancel> {
        let cancel = Cancel::new();
        for &signal in signals.iter().filter(|&&signal| !is_ignored(signal)) {
            flag::register_usize(signal, Arc::clone(&self.0), signal as usize)?;
            flag::register(signal, Arc::clone(&cancel.0))?;
        }
        let signals = self.clone();
        // Without this thread, only a stalled run outlasts a signal.
        _ = thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(GRACE / 8);
                if signals.has_come() {
                    thread::sleep(GRACE);
                    _ = crossterm::terminal::disable_raw_mode();
                    signals.end_process();
                }
            }
        });
        Ok(cancel)
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Relaxed) > 0
    }

    /// Dies by the signal that has come: a shell stops its loop for that, but not for an exit status.
    pub fn end_process(&self) -> ! {
        let signal = self.0.load(Relaxed) as i32;
        // The first process of a container cannot be ended by a signal of its own.
        if cfg!(unix) && std::process::id() != 1 {
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        std::process::exit(128 + signal)
    }
}

/// `nohup`, and a script's `&`, start a job with the signals ignored that are not meant for it.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: i32) -> bool {
    false
}

/// Makes a write beyond `ulimit -f` an error to report, where it would end the process.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}
