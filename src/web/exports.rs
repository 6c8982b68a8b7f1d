//! The functions that `app/library.ts` calls. A request and its reply share one buffer.

// Each name is this module's alone, so exporting it unmangled cannot clash.
#![allow(unsafe_code)]

use std::cell::RefCell;

use super::Service;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SERVICE: RefCell<Service> = RefCell::new(Service::new());
}

/// Gives the buffer this length, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn slidesolve_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its reply, and gives that one's length.
#[unsafe(no_mangle)]
extern "C" fn slidesolve_answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = SERVICE.with_borrow_mut(|service| service.answer(buffer)).into_bytes();
        buffer.len()
    })
}
