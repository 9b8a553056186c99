//! One sample's genotypes, whatever they came from. Every attempt is kept, and one is active.

use aps_common::{genotypes::GenotypeSummary, identity::Identity};
use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{FromRow, PgConnection, types::Json};
use utoipa::ToSchema;

use crate::{
    Error, Lab, Result,
    access::{Caller, Permit, need},
    analyses, holds,
    identity::{Comparer, Doubt, IdentityCheck, Neighbour},
    orders::{self, Of, Order, Status, Step},
    platform::{
        audit::{self, Action},
        files::{self, StoredFile},
        ids,
    },
    runs::Claim,
    uploads::{self, SampleToRead},
};

#[derive(Debug, FromRow)]
pub(crate) struct GenotypeSet {
    pub(crate) id: String,
    #[sqlx(json)]
    pub(crate) summary: GenotypeSummary,
    pub(crate) input_checksums: Vec<String>,
    pub(crate) bcf_file_id: String,
    pub(crate) regions_file_id: String,
    #[sqlx(json)]
    pub(crate) identity: IdentityCheck,
}

pub(crate) async fn active(db: &mut PgConnection, sample_id: &str) -> Result<Option<GenotypeSet>> {
    let sql = "SELECT * FROM genotype_sets WHERE sample_id = $1 AND active";
    Ok(sqlx::query_as(sql).bind(sample_id).fetch_optional(db).await?)
}

pub struct NewSet {
    pub summary: GenotypeSummary,
    pub identity: Identity,
    /// Of the uploaded files.
    pub input_checksums: Vec<String>,
    pub bcf: StoredFile,
    pub index: StoredFile,
    pub regions: StoredFile,
}

/// Makes it the sample's active set and starts the analyses; does nothing if no order waits for it any more.
pub async fn commit(
    lab: &Lab,
    claim: &Claim,
    sample: &SampleToRead,
    new: &NewSet,
    comparer: &mut Comparer,
) -> Result<()> {
    let system = Caller::system();
    let mut tx = lab.db.begin().await?;
    // An upload's samples commit one by one, or two twins on two workers would miss each other.
    sqlx::query("SELECT pg_advisory_xact_lock(hashtext($1))").bind(&sample.upload_id).execute(&mut *tx).await?;
    let Some(orders) = uploads::settle_sample(&mut tx, claim, sample, None).await? else { return Ok(()) };
    for file in [&new.bcf, &new.index, &new.regions] {
        files::keep(&mut tx, file).await?;
    }
    let (identity, twins) = comparer.check(&mut tx, sample, new).await?;
    for (twin, doubt) in twins {
        cast_doubt(&mut tx, &twin, &doubt).await?;
    }
    let id = ids::long();
    let retire = sqlx::query("UPDATE genotype_sets SET active = false WHERE sample_id = $1 AND active");
    retire.bind(&sample.sample_id).execute(&mut *tx).await?;
    sqlx::query(
        "INSERT INTO genotype_sets
             (id, sample_id, upload_sample_id, summary, input_checksums, bcf_file_id, index_file_id, regions_file_id,
              identity, fingerprint, active)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, true)",
    )
    .bind(&id)
    .bind(&sample.sample_id)
    .bind(&sample.id)
    .bind(Json(&new.summary))
    .bind(&new.input_checksums)
    .bind(&new.bcf.id)
    .bind(&new.index.id)
    .bind(&new.regions.id)
    .bind(Json(identity))
    .bind(&new.identity.fingerprint)
    .execute(&mut *tx)
    .await?;
    for mut order in orders {
        audit::entry(&system, Action::GenotypesStored).order(&order).subject(&id).record(&mut tx).await?;
        analyses::start(&mut tx, &system, &mut order, Some(claim)).await?;
    }
    Ok(tx.commit().await?)
}

/// Holds the orders of a set that was stored before its twin.
async fn cast_doubt(db: &mut PgConnection, twin: &Neighbour, doubt: &Doubt) -> Result<()> {
    let note = "UPDATE genotype_sets SET identity = jsonb_insert(identity, '{doubts, -1}', $2, true)
                WHERE id = $1 AND NOT identity -> 'doubts' @> jsonb_build_array($2 - 'reason' - 'otherOrderId')";
    sqlx::query(note).bind(&twin.set_id).bind(Json(doubt)).execute(&mut *db).await?;
    for order in orders::find_all(db, &Caller::system(), Of::Sample(&twin.sample_id)).await? {
        if order.status() != Status::Cancelled {
            holds::place(db, &order, Some(&twin.set_id), doubt).await?;
        }
    }
    Ok(())
}

/// The tube's genotypes stay on record, but are no longer used or compared with as the patient's.
pub(crate) async fn disown(db: &mut PgConnection, sample_id: &str) -> Result<()> {
    sqlx::query("UPDATE genotype_sets SET active = false, disowned = true WHERE sample_id = $1")
        .bind(sample_id)
        .execute(db)
        .await?;
    Ok(())
}

/// One upload's sample: a genotype set, or the reason that there is none.
#[derive(Debug, Serialize, ToSchema, FromRow)]
#[serde(rename_all = "camelCase")]
pub struct GenotypeAttempt {
    pub upload_id: String,
    pub uploaded_at: DateTime<Utc>,
    pub file_names: Vec<String>,
    pub state: uploads::SampleState,
    pub problem: Option<String>,
    #[sqlx(json(nullable))]
    pub summary: Option<GenotypeSummary>,
    /// For the lab's staff.
    #[sqlx(json(nullable))]
    pub identity: Option<IdentityCheck>,
    /// Analyses use this one.
    pub active: bool,
    /// A signed report rests on it, so it cannot be deleted.
    pub signed: bool,
}

pub(crate) async fn attempts(db: &mut PgConnection, caller: &Caller, order: &Order) -> Result<Vec<GenotypeAttempt>> {
    if !caller.meets::<need::Upload>() && !caller.meets::<need::Review>() {
        return Ok(Vec::new());
    }
    let sql = "SELECT u.id AS upload_id, u.uploaded_at, s.state, s.problem, g.summary, coalesce(g.active, false) AS active,
             CASE WHEN $2::text IS NULL THEN g.identity END AS identity,
             ARRAY(SELECT name FROM files WHERE id = ANY(s.file_ids) ORDER BY name) AS file_names,
             EXISTS (SELECT FROM signed_sets WHERE set_id = g.id) AS signed
         FROM upload_samples s JOIN uploads u ON u.id = s.upload_id JOIN orders o ON o.id = s.order_id
             LEFT JOIN genotype_sets g ON g.upload_sample_id = s.id
         WHERE o.sample_id = $1 AND s.state IN ('reading', 'stored', 'failed') AND ($2 IS NULL OR u.organization_id = $2)
         ORDER BY u.uploaded_at DESC";
    Ok(sqlx::query_as(sql).bind(&order.sample_id).bind(caller.clinic_id()).fetch_all(db).await?)
}

/// Names an order directly, or as the patient's newest that has files.
pub enum OrderOrPatient<'a> {
    Order(&'a str),
    Patient(&'a str),
}

/// Deletes what was uploaded for the order's sample and all that was computed from it, except what a signed report
/// rests on. A file with other samples in it stays until the last of them goes.
pub async fn delete(lab: &Lab, permit: &Permit<need::UploadVcf>, target: OrderOrPatient<'_>) -> Result<Status> {
    let mut tx = lab.db.begin().await?;
    let order = match target {
        OrderOrPatient::Order(id) => orders::lock(&mut tx, permit, id).await?,
        OrderOrPatient::Patient(id) => newest_with_files(&mut tx, permit, id).await?,
    };
    // Only the batch can show a twin, so deleting and sending the sample alone would lose that doubt.
    let twin = "SELECT FROM current_holds h JOIN genotype_sets g ON g.id = h.set_id
                WHERE g.sample_id = $1 AND h.code = 'unexpectedTwin' AND h.lifted_at IS NULL LIMIT 1";
    if !permit.meets::<need::Lift>()
        && sqlx::query(twin).bind(&order.sample_id).fetch_optional(&mut *tx).await?.is_some()
    {
        return Err(Error::conflict(
            "These genotypes are held as another patient's. Upload the right file over them, or ask a director to delete them.",
        ));
    }
    let withdrawn: Vec<(String, String)> = sqlx::query_as(
        "UPDATE upload_samples s SET state = 'withdrawn' FROM orders o
         WHERE o.id = s.order_id AND o.sample_id = $1 AND s.state IN ('reading', 'stored', 'failed', 'repeated')
             AND NOT EXISTS (SELECT FROM genotype_sets g JOIN signed_sets ON set_id = g.id WHERE g.upload_sample_id = s.id)
         RETURNING s.id, s.upload_id",
    )
    .bind(&order.sample_id)
    .fetch_all(&mut *tx)
    .await?;
    if withdrawn.is_empty() {
        return Err(match active(&mut tx, &order.sample_id).await? {
            Some(_) => Error::conflict("A signed report rests on this file, so it cannot be deleted."),
            None => Error::NotFound("file on this order"),
        });
    }
    for mut other in orders::find_all(&mut tx, permit, Of::Sample(&order.sample_id)).await? {
        audit::entry(permit, Action::GenotypesDeleted).order(&other).record(&mut tx).await?;
        if other.status().is_open() {
            orders::take(&mut tx, permit, &mut other, Step::Settle).await?;
        }
    }
    let (upload_sample_ids, upload_ids): (Vec<String>, Vec<String>) = withdrawn.into_iter().unzip();
    for sql in [
        "DELETE FROM analyses WHERE set_id IN (SELECT id FROM genotype_sets WHERE upload_sample_id = ANY($1))",
        "DELETE FROM genotype_sets WHERE upload_sample_id = ANY($1)",
    ] {
        sqlx::query(sql).bind(&upload_sample_ids).execute(&mut *tx).await?;
    }
    uploads::delete_unused_files(&mut tx, &upload_ids).await?;
    if active(&mut tx, &order.sample_id).await?.is_none() {
        let restore = "UPDATE genotype_sets SET active = true
                       WHERE id = (SELECT id FROM own_sets WHERE sample_id = $1 ORDER BY created_at DESC LIMIT 1)";
        sqlx::query(restore).bind(&order.sample_id).execute(&mut *tx).await?;
    }
    // Where signed genotypes remain, the tube's other orders go on with them.
    for mut other in orders::find_all(&mut tx, permit, Of::Sample(&order.sample_id)).await? {
        analyses::follow_changed_inputs(&mut tx, permit, &mut other).await?;
    }
    let status = orders::find(&mut tx, permit, &order.id).await?.status();
    tx.commit().await?;
    Ok(status)
}

async fn newest_with_files(db: &mut PgConnection, caller: &Caller, patient_id: &str) -> Result<Order> {
    for order in orders::lock_all(db, caller, Of::Patient(patient_id)).await? {
        if !attempts(db, caller, &order).await?.is_empty() {
            return Ok(order);
        }
    }
    Err(Error::NotFound("file of this patient"))
}
