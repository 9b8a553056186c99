//! A person's say on the proposed matches, and the start of the work.

use std::collections::{HashMap, HashSet, hash_map::Entry};

use aps_common::Build;
use serde::Deserialize;
use sqlx::{FromRow, PgConnection};
use utoipa::ToSchema;

use super::{Coverage, SampleState, delete_unused_files, lock};
use crate::{
    Error, Lab, Result,
    access::{Caller, Permit, need},
    orders::{self, Of, Order, Status, Step},
    platform::audit::{self, Action},
    runs::{self, RunKind},
};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Assignment {
    pub upload_sample_id: String,
    /// Null leaves the sample without an order for now.
    pub order_id: Option<String>,
}

/// What a person says of the files when confirming them.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Declaration {
    /// For the samples whose files do not tell.
    pub build: Option<Build>,
    /// The files list only the variants of whole genomes. A sample with a BED keeps to that.
    pub whole_genome: Option<bool>,
}

/// Starts every sample that has an order. Those without can be assigned by a later call.
pub async fn confirm(
    lab: &Lab,
    permit: &Permit<need::Upload>,
    upload_id: &str,
    assignments: &[Assignment],
    declared: &Declaration,
) -> Result<()> {
    let mut tx = lab.db.begin().await?;
    lock(&mut tx, permit, upload_id).await?;
    for Assignment { upload_sample_id, order_id } in assignments {
        if let Some(order_id) = order_id {
            orders::find(&mut tx, permit, order_id).await?;
        }
        let assigned = sqlx::query(
            "UPDATE upload_samples SET order_id = $3, state = $4, problem = CASE WHEN $3 IS NULL THEN problem END
             WHERE id = $1 AND upload_id = $2 AND state IN ('unmatched', 'matched')",
        )
        .bind(upload_sample_id)
        .bind(upload_id)
        .bind(order_id)
        .bind(if order_id.is_some() { SampleState::Matched } else { SampleState::Unmatched })
        .execute(&mut *tx)
        .await?;
        if assigned.rows_affected() == 0 {
            return Err(Error::conflict("A sample was confirmed or discarded meanwhile. Load the upload again."));
        }
    }
    let declare = "UPDATE upload_samples SET declared_build = $2
                   WHERE upload_id = $1 AND state = 'matched' AND detected_build IS NULL AND $2 IS NOT NULL";
    sqlx::query(declare).bind(upload_id).bind(declared.build).execute(&mut *tx).await?;
    if let Some(whole_genome) = declared.whole_genome {
        let declare = "UPDATE upload_samples SET coverage = $2 WHERE upload_id = $1 AND state = 'matched' AND coverage <> 'callable'";
        let coverage = if whole_genome { Coverage::WholeGenome } else { Coverage::Listed };
        sqlx::query(declare).bind(upload_id).bind(coverage).execute(&mut *tx).await?;
    }
    start(&mut tx, permit, upload_id).await?;
    Ok(tx.commit().await?)
}

#[derive(FromRow)]
struct Matched {
    id: String,
    order_id: String,
    file_ids: Vec<String>,
    declared_build: Option<Build>,
    coverage: Coverage,
    unreadable: Option<String>,
}

pub(super) async fn start(db: &mut PgConnection, caller: &Caller, upload_id: &str) -> Result<()> {
    let sql = "SELECT * FROM upload_samples WHERE upload_id = $1 AND state = 'matched' ORDER BY position";
    let read = || sqlx::query_as::<_, Matched>(sql).bind(upload_id);
    let order_ids: Vec<String> = read().fetch_all(&mut *db).await?.into_iter().map(|sample| sample.order_id).collect();
    let locked =
        orders::lock_all(db, caller, Of::Ids(&order_ids.iter().map(String::as_str).collect::<Vec<_>>())).await?;
    // Read again under the locks, since a change to a tube undoes its match.
    let matched = read().fetch_all(&mut *db).await?;
    if matched.is_empty() {
        return Err(Error::conflict("No sample of this upload has an order and waits to be confirmed."));
    }

    // One run for each set of files, so that a file with many samples is read once and a bad file fails alone.
    let mut runs = HashMap::new();
    let mut taken = HashSet::new();
    for sample in &matched {
        let order = locked.iter().find(|order| order.id == sample.order_id).ok_or(Error::NotFound("order"))?;
        if !taken.insert(&order.sample_id) {
            return Err(Error::invalid("assignments", format!("Two samples go to the tube of order {}.", order.id)));
        }
        if is_repeat(db, sample, order).await? {
            sqlx::query("UPDATE upload_samples SET state = 'repeated' WHERE id = $1")
                .bind(&sample.id)
                .execute(&mut *db)
                .await?;
            continue;
        }
        let (step, state, run_id) = match &sample.unreadable {
            Some(reason) => (Step::Fail { reason }, SampleState::Failed, None),
            None => {
                let run_id: &String = match runs.entry((&sample.file_ids, sample.declared_build, sample.coverage)) {
                    Entry::Occupied(run) => run.into_mut(),
                    Entry::Vacant(run) => run.insert(runs::enqueue(db, RunKind::Genotype, upload_id, None).await?),
                };
                (Step::Start { run_id }, SampleState::Reading, Some(run_id))
            }
        };
        sqlx::query("UPDATE upload_samples SET state = $2, run_id = $3, problem = unreadable WHERE id = $1")
            .bind(&sample.id)
            .bind(state)
            .bind(run_id)
            .execute(&mut *db)
            .await?;
        // The genotypes are the tube's, so its other open orders wait for them too.
        for mut other in orders::find_all(db, caller, Of::Sample(&order.sample_id)).await? {
            if other.id == order.id || other.status().is_open() {
                audit::entry(caller, Action::UploadConfirmed).order(&other).subject(upload_id).record(db).await?;
                other.analysis_id = None;
                orders::take(db, caller, &mut other, step).await?;
            }
        }
    }
    Ok(())
}

/// Whether the order's genotypes came from the same bytes. Reading them again would only undo lifted holds, or
/// reopen a final report.
async fn is_repeat(db: &mut PgConnection, sample: &Matched, order: &Order) -> Result<bool> {
    let uses_them = matches!(order.status(), Status::Analysing | Status::Review | Status::Final | Status::Released);
    if !uses_them || super::is_being_read(db, &order.sample_id).await? {
        return Ok(false);
    }
    let same = "SELECT FROM upload_samples new, genotype_sets g,
                    LATERAL (SELECT array_agg(sha256) AS checksums FROM files WHERE id = ANY(new.file_ids)) f
                WHERE new.id = $1 AND g.sample_id = $2 AND g.active AND g.summary ->> 'sample' = new.name
                    AND g.input_checksums @> f.checksums AND g.input_checksums <@ f.checksums
                    AND coalesce(new.declared_build = g.summary ->> 'build', true)
                    AND new.coverage = (SELECT coverage FROM upload_samples WHERE id = g.upload_sample_id)";
    Ok(sqlx::query(same).bind(&sample.id).bind(&order.sample_id).fetch_optional(db).await?.is_some())
}

/// The tube was rejected or lost its barcode, so what was proposed for it and not yet confirmed no longer holds.
pub(crate) async fn unmatch(db: &mut PgConnection, sample_id: &str) -> Result<()> {
    let unmatch = "UPDATE upload_samples SET state = 'unmatched', order_id = NULL,
                       problem = 'The tube that it matched has since been rejected, or has lost its barcode.'
                   WHERE state = 'matched' AND order_id IN (SELECT id FROM orders WHERE sample_id = $1)";
    sqlx::query(unmatch).bind(sample_id).execute(db).await?;
    Ok(())
}

/// Starts a failed run's samples afresh, for these locked orders.
pub(crate) async fn read_again(db: &mut PgConnection, caller: &Caller, run_id: &str, orders: &[Order]) -> Result<()> {
    let upload_id: Option<String> = sqlx::query_scalar(
        "UPDATE upload_samples SET state = 'matched' WHERE run_id = $1 AND state = 'failed' AND order_id = ANY($2) RETURNING upload_id",
    )
    .bind(run_id)
    .bind(orders.iter().map(|order| order.id.as_str()).collect::<Vec<_>>())
    .fetch_optional(&mut *db)
    .await?;
    start(db, caller, &upload_id.ok_or(Error::NotFound("file for this job any more"))?).await
}

/// Drops the samples that were not confirmed, and the files that only they needed.
pub async fn discard(lab: &Lab, permit: &Permit<need::Upload>, upload_id: &str) -> Result<()> {
    let mut tx = lab.db.begin().await?;
    lock(&mut tx, permit, upload_id).await?;
    let withdraw = "UPDATE upload_samples SET state = 'withdrawn', order_id = NULL
                    WHERE upload_id = $1 AND state IN ('unmatched', 'matched')";
    sqlx::query(withdraw).bind(upload_id).execute(&mut *tx).await?;
    delete_unused_files(&mut tx, &[upload_id.to_owned()]).await?;
    audit::entry(permit, Action::UploadDiscarded).subject(upload_id).record(&mut tx).await?;
    Ok(tx.commit().await?)
}
