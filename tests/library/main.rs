//! The library, called as other programs call it.

mod threads;
