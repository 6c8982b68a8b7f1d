//! A module for each subcommand, with its arguments.

pub(super) mod generate;
pub(super) mod show;
pub(super) mod solve;
pub(super) mod tables;
pub(super) mod validate;
pub(super) mod verify;
