//! Random boards. What a seed gives is part of the interface: it must never change.

mod klotski;
mod random;
mod tiles;

pub(crate) use klotski::KlotskiMaker;
pub(crate) use random::Random;
pub(crate) use tiles::TileMaker;
