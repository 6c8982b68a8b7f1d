//! Large arrays that are read at random: huge pages for them, and prefetching from them.

use std::fs::File;
use std::io;

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[cfg(not(target_family = "wasm"))]
use memmap2::{Mmap, MmapMut};

use super::Stop;
#[cfg(target_family = "wasm")]
use super::browser::{Mmap, MmapMut};

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed bytes, mapped straight from the system, and returned to it when dropped.
pub(crate) struct Pages {
    map: MmapMut,
    bytes: usize,
}

impl Pages {
    pub fn zeroed(bytes: usize) -> Result<Self, Stop> {
        let map = MmapMut::map_anon(Self::footprint(bytes)).map_err(|_| Stop::OutOfMemory)?;
        // Only advice: a system that refuses it is slower, not wrong.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, bytes })
    }

    /// What is mapped for so many bytes. Whole huge pages make the system align them.
    pub fn footprint(bytes: usize) -> usize {
        if bytes < HUGE_PAGE / 4 { bytes.max(1) } else { bytes.next_multiple_of(HUGE_PAGE) }
    }
}

/// Bytes that no longer change: a file's, or an array's.
pub(crate) struct Frozen {
    map: Mmap,
    range: std::ops::Range<usize>,
}

impl Frozen {
    /// A file's bytes after the first `skipped`. Processes that map one file share its memory.
    #[allow(unsafe_code)]
    pub fn of_file(file: &File, skipped: usize) -> io::Result<Self> {
        // SAFETY: the file must not change while it is mapped. This crate only ever replaces or
        // deletes such a file, and both leave the mapped bytes as they are.
        let map = unsafe { Mmap::map(file)? };
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { range: skipped.min(map.len())..map.len(), map })
    }

    pub fn of_pages(pages: Pages) -> Result<Self, Stop> {
        Ok(Self {
            map: pages.map.make_read_only().map_err(|_| Stop::OutOfMemory)?,
            range: 0..pages.bytes,
        })
    }
}

impl Deref for Frozen {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.map[self.range.clone()]
    }
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.map[..self.bytes]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[..self.bytes]
    }
}

/// Asks the allocator to give the system the pages that it holds unused.
#[allow(unsafe_code)]
pub(super) fn return_free_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call has no preconditions, and takes the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// The allocator's settings hold for a whole process, so a library must leave them to its host.
pub(crate) static MAY_TUNE_ALLOCATOR: AtomicBool = AtomicBool::new(false);

/// Has the allocator return each large block to the system when it is freed. That is slower, but
/// otherwise every thread keeps the blocks that its lists have outgrown.
#[allow(unsafe_code)]
pub(super) fn stop_keeping_large_blocks() {
    if MAY_TUNE_ALLOCATOR.load(Relaxed) {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: the call has no preconditions, and takes the allocator's own locks.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        }
    }
}

/// Keeps the allocator to one arena. Each further one claims 64 MB of address space or more.
#[allow(unsafe_code)]
pub(super) fn spare_address_space() {
    if MAY_TUNE_ALLOCATOR.load(Relaxed) {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: the call has no preconditions, and takes the allocator's own locks.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}

/// Starts bringing an address into the cache, so that several slow reads overlap.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE. A prefetch never faults, and changes only the cache.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 processor has this prefetch, which never faults either.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address.addr(), options(nomem, nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
