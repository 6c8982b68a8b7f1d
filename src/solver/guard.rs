//! Keeps a failing search from taking the other boards with it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::GiveUp;
use crate::runtime::Stop;

/// Runs `work`, so that a panic fails it alone.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, Stop>) -> Result<T, GiveUp> {
    let result = catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        GiveUp::Failed(text.unwrap_or("a panic").to_owned())
    })?;
    result.map_err(|stop| match stop {
        Stop::Cancelled => GiveUp::Cancelled,
        Stop::Timeout | Stop::Deadline => GiveUp::Timeout,
        Stop::OutOfMemory => GiveUp::OutOfMemory,
        Stop::NodeLimit => GiveUp::NodeLimit,
    })
}
