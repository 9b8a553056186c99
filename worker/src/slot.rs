//! One job at a time from one queue: the only place that runs apalis, with the guards that it needs.
//! [`crate::attempt`] holds those that apply to a single job.

use std::{sync::Arc, time::Duration};

use apalis::prelude::*;
use aps_lab::platform::queue::{self, HEARTBEAT, Queue};
use tokio_util::{
    sync::CancellationToken,
    task::{AbortOnDropHandle, TaskTracker},
};

use crate::{Bench, attempt};

/// Wake-ups by NOTIFY get lost now and then.
const POLL: Duration = Duration::from_millis(250);
const RECONNECT: Duration = Duration::from_secs(1);

/// apalis gives up when the database goes away, so it is started again until `stop`.
pub(crate) async fn keep_working(bench: Arc<Bench>, queue: Queue, stop: CancellationToken) {
    while !stop.is_cancelled() {
        if let Err(error) = shift(&bench, queue, &stop).await {
            tracing::warn!(%queue, "lost the queue, and will reconnect: {error}");
            stop.run_until_cancelled(tokio::time::sleep(RECONNECT)).await;
        }
    }
}

async fn shift(bench: &Arc<Bench>, queue: Queue, stop: &CancellationToken) -> anyhow::Result<()> {
    // Never reused: a job stays with a name for as long as that name shows signs of life.
    let name = format!("{queue}-{}-{:08x}", std::process::id(), rand::random::<u32>());
    let _heartbeat = AbortOnDropHandle::new(tokio::spawn(beat(bench.clone(), name.clone())));
    let in_hand = TaskTracker::new();
    let handler = {
        let (bench, name, stop, in_hand) = (bench.clone(), name.clone(), stop.clone(), in_hand.clone());
        // A task of its own, so that the job outlives apalis. Retries are the run's affair: apalis always hears "done".
        move |run_id: String| {
            let attempt = in_hand.spawn(attempt::run(bench.clone(), run_id, name.clone(), stop.clone()));
            async move { attempt.await.map_err(BoxDynError::from) }
        }
    };
    let backend = queue.backend(&bench.lab).with_pubsub().poll_with_interval(POLL);
    let worker = WorkerBuilder::new(name.as_str()).backend(backend).concurrency(1).build(handler);
    let stopped = stop.clone().cancelled_owned();
    let ended = tokio::spawn(worker.run_until(async move {
        stopped.await;
        Ok::<(), WorkerError>(())
    }))
    .await;
    in_hand.close();
    in_hand.wait().await;
    Ok(ended??)
}

async fn beat(bench: Arc<Bench>, name: String) {
    loop {
        tokio::time::sleep(HEARTBEAT).await;
        if let Err(error) = queue::beat(&bench.lab, &name).await {
            tracing::debug!("missed a heartbeat: {error}");
        }
    }
}
