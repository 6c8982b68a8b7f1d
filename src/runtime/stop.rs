//! Why a search ends without its answer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Cancelled,
    Timeout,
    Deadline,
    OutOfMemory,
    /// Unwinds a search to the [`Job::within`](super::Job::within) that set the limit.
    NodeLimit,
}

/// For work on files, whose only reason to stop is memory.
impl From<Stop> for std::io::Error {
    fn from(_: Stop) -> Self {
        std::io::ErrorKind::OutOfMemory.into()
    }
}
