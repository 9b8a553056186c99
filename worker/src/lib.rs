//! Workers: they take jobs from the queue, and share nothing but Postgres and the object store.

mod attempt;
mod jobs;
mod scratch;
mod slot;

use std::{num::NonZeroUsize, path::Path, sync::Arc};

use aps_lab::{Lab, platform::queue::Queue};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::{jobs::ScoreCache, scratch::Scratch};

/// What every job of one process shares.
struct Bench {
    lab: Lab,
    scratch: Scratch,
    scores: ScoreCache,
}

/// Works until `stop`, then finishes the jobs in hand. It runs one long job at a time, and `threads` short ones.
pub async fn run(lab: Lab, data_dir: &Path, threads: NonZeroUsize, stop: CancellationToken) -> anyhow::Result<()> {
    let bench =
        Arc::new(Bench { lab, scratch: Scratch::claim(&data_dir.join("scratch"))?, scores: ScoreCache::default() });
    let mut slots = JoinSet::new();
    for queue in std::iter::repeat_n(Queue::Short, threads.get()).chain([Queue::Long]) {
        slots.spawn(slot::keep_working(bench.clone(), queue, stop.clone()));
    }
    tracing::info!(threads, "worker started");
    while let Some(ended) = slots.join_next().await {
        ended?;
    }
    Ok(())
}
