//! Ctrl-C and SIGTERM: stop the searches, and leave time to save what is finished.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::resources::Cancel;

/// After this, the process ends even if it is stuck behind a reader that has stalled.
const GRACE: Duration = Duration::from_secs(2);

/// Holds the exit status that a signal has asked for, or 0.
#[derive(Clone, Default)]
pub(super) struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// From now on, a signal throws the switch that this returns.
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
        for &signal in signals {
            flag::register_usize(signal, Arc::clone(&self.0), 128 + signal as usize)?;
            flag::register(signal, Arc::clone(&cancel.0))?;
        }
        let signals = self.clone();
        // Without this thread, only a stalled run outlasts a signal.
        _ = thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(GRACE / 8);
                if let Some(status) = signals.exit_status() {
                    thread::sleep(GRACE);
                    _ = crossterm::terminal::disable_raw_mode();
                    std::process::exit(status.into());
                }
            }
        });
        Ok(cancel)
    }

    pub fn exit_status(&self) -> Option<u8> {
        Some(self.0.load(Relaxed) as u8).filter(|&status| status > 0)
    }
}

/// Makes a write beyond `ulimit -f` an error to report, where it would end the process.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}
