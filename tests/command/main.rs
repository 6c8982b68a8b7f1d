//! The real binary, run as people run it.

mod cases;
mod faults;
mod files;
mod manual;
mod sandbox;
mod stored;
mod streams;
mod tools;
