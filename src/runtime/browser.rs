//! What WebAssembly lacks: a clock, mappings, and a second thread to watch progress from.

use std::fs::File;
use std::io;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

// SAFETY: `src/web/app/library.ts` supplies them with these signatures, and neither touches memory.
#[allow(unsafe_code)]
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Tells the page what share of a table is built.
    pub(crate) safe fn table_progress(done: f64);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_secs_f64(milliseconds() / 1000.0))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}

pub(super) struct MmapMut(Vec<u8>);

pub(super) type Mmap = MmapMut;

impl MmapMut {
    pub fn map_anon(bytes: usize) -> io::Result<Self> {
        let mut zeroes = Vec::new();
        zeroes.try_reserve_exact(bytes)?;
        zeroes.resize(bytes, 0);
        Ok(Self(zeroes))
    }

    /// # Safety
    /// It has no conditions, and only matches the real one.
    #[allow(unsafe_code)]
    pub unsafe fn map(_: &File) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn make_read_only(self) -> io::Result<Self> {
        Ok(self)
    }
}

impl Deref for MmapMut {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for MmapMut {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
