//! Other people's answer files: split into answers and paired with boards, in bounded memory.
//!
//! Answers may come in any order, and be of any length. So the boards are read once for an
//! [`Outline`], the answers are copied to a temporary file, and only their places are kept.

mod contest;
mod copier;
mod grouping;
mod lines;
mod outline;
mod pairing;
mod record;
mod sheet;
mod stored;

pub(crate) use outline::Outline;
pub(crate) use sheet::{Answer, Form, Sheet};
pub(crate) use stored::Stored;
