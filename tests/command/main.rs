//! The real binary, run as people run it.

mod analyze;
mod blocks;
mod cases;
mod faults;
mod files;
mod generate;
mod kinds;
mod manual;
mod marking;
mod memory;
mod packs;
mod prose;
mod repeating;
mod resuming;
mod sandbox;
mod show;
mod stored;
mod streams;
mod validate;
mod verify;
