//! The jobs. Each may run twice, and commits through its claim so that only one attempt counts.

mod genotype;
mod interpret;
mod score_cache;

use std::{path::Path, sync::Arc};

use aps_lab::{
    platform::files::StoredFile,
    reports,
    runs::{Claim, RunKind},
};
use aps_pipelines::{Input, Progress};
pub(crate) use score_cache::ScoreCache;

use crate::Bench;

pub(crate) struct Job {
    pub(crate) bench: Arc<Bench>,
    pub(crate) claim: Claim,
    pub(crate) progress: Progress,
}

pub(crate) enum Failure {
    /// Trying again would end the same way. The text is for lab staff.
    Final(String),
    /// The database, the store or the disk let the job down.
    Passing(String),
}

pub(crate) async fn run(job: Job) -> Result<(), Failure> {
    match job.claim.kind {
        RunKind::Genotype => genotype::run(&job).await,
        RunKind::Interpret => interpret::run(&job).await,
        RunKind::Render => Ok(reports::render_draft(&job.bench.lab, &job.claim, aps_reports::render).await?),
    }
}

impl Job {
    /// A stored file on local disk, under the name that people know it by.
    async fn fetch(&self, file: &StoredFile, folder: &Path) -> Result<Input, Failure> {
        Ok(Input { path: self.bench.lab.storage().fetch(file, folder).await?, name: file.name.clone() })
    }
}

impl From<aps_pipelines::Error> for Failure {
    fn from(error: aps_pipelines::Error) -> Self {
        if error.is_bad_input() { Self::Final(error.to_string()) } else { Self::Passing(error.to_string()) }
    }
}

impl From<aps_lab::Error> for Failure {
    fn from(error: aps_lab::Error) -> Self {
        match error {
            aps_lab::Error::Unavailable(_) => Self::Passing(error.to_string()),
            aps_lab::Error::Conflict(reason) => Self::Final(reason),
            _ => Self::Final(format!("APS failed: {error} Tell an administrator.")),
        }
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Passing(error.to_string())
    }
}

impl From<tokio::task::JoinError> for Failure {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Final(format!("APS failed: {error}. Tell an administrator."))
    }
}
