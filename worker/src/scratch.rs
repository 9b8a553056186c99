//! Room on disk for jobs. What a killed worker left there is patient data, so the next one to start removes it.

use std::{
    fs::{self, DirBuilder, File},
    io,
    os::unix::fs::DirBuilderExt,
    path::Path,
};

use anyhow::Context;
use tempfile::TempDir;

pub(crate) struct Scratch {
    folder: TempDir,
    /// Shows other workers that the folder is in use.
    _lock: File,
}

impl Scratch {
    pub(crate) fn claim(parent: &Path) -> anyhow::Result<Self> {
        let claim = || {
            DirBuilder::new().recursive(true).mode(0o700).create(parent)?;
            // Held until this folder is locked, so that nobody takes it for abandoned.
            let turn = File::open(parent)?;
            turn.lock()?;
            for entry in fs::read_dir(parent)?.flatten() {
                if File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok()) {
                    let _ = fs::remove_dir_all(entry.path());
                }
            }
            let folder = TempDir::with_prefix_in("worker-", parent)?;
            let lock = File::open(folder.path())?;
            lock.lock()?;
            io::Result::Ok(Self { folder, _lock: lock })
        };
        claim().with_context(|| format!("cannot use {}", parent.display()))
    }

    /// A folder that goes when it is dropped.
    pub(crate) fn for_job(&self) -> io::Result<TempDir> {
        TempDir::with_prefix_in("job-", self.folder.path())
    }
}
