use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

use crate::{Error, Result};

/// How far a long function has come, and a way to stop it. Clones share both.
#[derive(Debug, Clone)]
pub struct Progress {
    shared: Arc<Shared>,
    start: f32,
    span: f32,
}

#[derive(Debug, Default)]
struct Shared {
    /// The bits of an `f32`, which order as the number does while it is not negative.
    fraction: AtomicU32,
    cancelled: AtomicBool,
}

impl Default for Progress {
    fn default() -> Self {
        Self { shared: Arc::default(), start: 0.0, span: 1.0 }
    }
}

impl Progress {
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// From 0 to 1. It never goes back.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.shared.fraction.load(Relaxed))
    }

    /// A handle for one stage, whose whole range is `from..to` of this one's.
    pub fn stage(&self, from: f32, to: f32) -> Self {
        Self { shared: self.shared.clone(), start: self.start + from * self.span, span: (to - from) * self.span }
    }

    /// Records that `done` of `total` are done, and fails once the work is cancelled.
    pub fn advance(&self, done: u64, total: u64) -> Result<()> {
        let share = (done as f32 / total.max(1) as f32).min(1.0);
        self.shared.fraction.fetch_max((self.start + share * self.span).clamp(0.0, 1.0).to_bits(), Relaxed);
        if self.shared.cancelled.load(Relaxed) { Err(Error::cancelled()) } else { Ok(()) }
    }
}
