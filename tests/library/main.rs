//! The library, called as other programs call it.

#[cfg(feature = "serde")]
mod serde;
mod threads;
