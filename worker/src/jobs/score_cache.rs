//! Scores that are read already. A plate's orders ask for the same few, and a version never changes.

use std::{collections::VecDeque, path::Path, sync::Arc};

use aps_lab::{platform::files::StoredFile, references::ScoreReference};
use aps_pipelines::score::{Prepared, Score};
use tokio::{sync::Mutex, task::spawn_blocking};

use super::{Failure, Job};

/// Bounds the cache's memory.
const MAX_VARIANTS: u64 = 25_000_000;

struct Cached {
    reference_id: String,
    variants: u64,
    prepared: Arc<Prepared>,
}

/// The most recently used comes first.
#[derive(Default)]
pub(crate) struct ScoreCache(Mutex<VecDeque<Cached>>);

impl ScoreCache {
    pub(super) async fn get(
        &self,
        job: &Job,
        reference: &ScoreReference,
        file: &StoredFile,
        folder: &Path,
    ) -> Result<Arc<Prepared>, Failure> {
        // Held while reading, so that two jobs do not read one score side by side.
        let mut cache = self.0.lock().await;
        let position = cache.iter().position(|cached| cached.reference_id == reference.reference_id);
        let cached = match position.and_then(|position| cache.remove(position)) {
            Some(cached) => cached,
            None => {
                let (input, name, settings) =
                    (job.fetch(file, folder).await?, reference.name.clone(), reference.details.settings.clone());
                let prepared = spawn_blocking(move || Prepared::new(Score::read(&input)?, &name, &settings)).await??;
                let variants = reference.details.info.variants;
                Cached { reference_id: reference.reference_id.clone(), variants, prepared: Arc::new(prepared) }
            }
        };
        let prepared = cached.prepared.clone();
        cache.push_front(cached);
        while cache.len() > 1 && cache.iter().map(|cached| cached.variants).sum::<u64>() > MAX_VARIANTS {
            cache.pop_back();
        }
        Ok(prepared)
    }
}
