//! Results. An analysis never changes, and names all that it was computed from.

use aps_common::{
    heart::{HeartResult, PceInputs},
    report::{AnalysedGenotypes, AnalysedScore, Analysis},
};
use chrono::{SubsecRound, Utc};
use serde::Serialize;
use sqlx::{PgConnection, types::Json};
use utoipa::ToSchema;

use crate::{
    Error, Lab, Result,
    access::{Caller, Permit, need},
    genotype_sets, holds,
    orders::{self, Order, Status, Step},
    patients,
    platform::{
        audit::{self, Action},
        files::{self, StoredFile},
        ids,
    },
    products::{self, Product},
    references::{self, HOW_TO_ADD_A_SCORE, ScoreReference},
    reports,
    runs::{self, Claim, RunKind},
    uploads,
};

/// Queues an analysis of the locked order's active genotypes, or fails the order with what it lacks.
pub(crate) async fn start(
    db: &mut PgConnection,
    caller: &Caller,
    order: &mut Order,
    parent: Option<&Claim>,
) -> Result<()> {
    let set = genotype_sets::active(db, &order.sample_id).await?;
    let set =
        set.ok_or_else(|| Error::conflict(format!("Order {} has no genotypes yet. Upload its file.", order.id)))?;
    let product = products::get(db, &order.product).await?;
    holds::apply_gates(db, order, &product, &set).await?;
    order.analysis_id = None;
    if let Some(reason) = what_is_lacking(db, order, &product).await? {
        return orders::take(db, caller, order, Step::Fail { reason: &reason }).await;
    }
    let run_id = runs::enqueue(db, RunKind::Interpret, &order.id, parent).await?;
    orders::take(db, caller, order, Step::Start { run_id: &run_id }).await
}

/// Whether the order has genotypes to analyse now. A file that is still being read leads to an analysis by itself, and
/// one that could not be read must not be passed over for older genotypes.
pub(crate) async fn can_start(db: &mut PgConnection, order: &Order) -> Result<bool> {
    Ok(genotype_sets::active(db, &order.sample_id).await?.is_some()
        && !uploads::is_being_read(db, &order.sample_id).await?
        && !(order.status() == Status::Failed && uploads::newest_failed(db, &order.sample_id).await?))
}

/// Analyses an open order again if it can, and says whether it did.
pub(crate) async fn follow_changed_inputs(db: &mut PgConnection, caller: &Caller, order: &mut Order) -> Result<bool> {
    let ready = order.status().is_open() && can_start(db, order).await?;
    if ready {
        start(db, caller, order, None).await?;
    }
    Ok(ready)
}

async fn what_is_lacking(db: &mut PgConnection, order: &Order, product: &Product) -> Result<Option<String>> {
    if !product.kind.is_interpreted() {
        return Ok(Some(format!("The genotypes are stored, but APS cannot report on {} tests.", product.code)));
    }
    let listed = sqlx::query("SELECT FROM order_scores WHERE order_id = $1 LIMIT 1").bind(&order.id);
    if listed.fetch_optional(&mut *db).await?.is_none() {
        // The order was registered before any score was installed.
        let scores = references::of_product(db, product).await?;
        references::set_for_order(db, &order.id, &scores).await?;
    }
    if references::of_order(db, &order.id).await?.is_empty() {
        return Ok(Some(format!(
            "The order has no score for this patient's sex. {HOW_TO_ADD_A_SCORE} Then analyse again, or change the order's scores."
        )));
    }
    Ok(None)
}

/// Sets the order's scores back to those of the analysis that it shows.
pub(crate) async fn restore_scores(db: &mut PgConnection, order: &Order) -> Result<()> {
    sqlx::query("DELETE FROM order_scores WHERE order_id = $1").bind(&order.id).execute(&mut *db).await?;
    let restore =
        "INSERT INTO order_scores SELECT $1, reference_id, position FROM analysis_scores WHERE analysis_id = $2";
    sqlx::query(restore).bind(&order.id).bind(&order.analysis_id).execute(db).await?;
    Ok(())
}

/// All that the interpret job reads.
pub struct Inputs {
    pub genotypes: AnalysedGenotypes,
    pub bcf: StoredFile,
    pub scores: Vec<(ScoreReference, StoredFile)>,
    pub heart: Option<PceInputs>,
    set_id: String,
}

/// None when the order no longer waits for this run.
pub async fn inputs(lab: &Lab, claim: &Claim) -> Result<Option<Inputs>> {
    let mut db = lab.db.acquire().await?;
    let Some(order) = claim.order(&mut db).await? else { return Ok(None) };
    let set = genotype_sets::active(&mut db, &order.sample_id).await?.ok_or(Error::NotFound("genotype set"))?;
    let bcf = files::get(&mut db, &set.bcf_file_id).await?;
    let person = patients::find(&mut db, &Caller::system(), &order.patient_id).await?.record.person;
    let mut scores = Vec::new();
    for score in references::of_order(&mut db, &order.id).await? {
        let file = files::get(&mut db, &score.file_id).await?;
        scores.push((score, file));
    }
    let genotypes = AnalysedGenotypes {
        summary: set.summary,
        checksum: bcf.sha256.clone(),
        input_checksums: set.input_checksums,
        min_call_rate: products::get(&mut db, &order.product).await?.min_call_rate,
    };
    // The age at ordering, when the clinical inputs were taken, so that a later analysis comes out the same.
    let heart = order.clinical.pce_inputs(person.sex, person.age_on(order.registered_at.date_naive()));
    Ok(Some(Inputs { genotypes, bcf, scores, heart, set_id: set.id }))
}

/// What the interpret job found.
pub struct Findings {
    /// In the order of the inputs, each with its gzipped table of the variants that were left out.
    pub scores: Vec<(AnalysedScore, StoredFile)>,
    pub heart: Option<HeartResult>,
}

/// Stores the analysis and queues its report; does nothing if the order no longer waits for this run.
pub async fn commit(lab: &Lab, claim: &Claim, inputs: Inputs, findings: Findings) -> Result<()> {
    let system = Caller::system();
    let mut tx = lab.db.begin().await?;
    let Some(mut order) = claim.finish_for_order(&mut tx).await? else { return Ok(()) };
    let (scores, left_out): (Vec<AnalysedScore>, Vec<StoredFile>) = findings.scores.into_iter().unzip();
    let analysis = Analysis {
        analysis_id: ids::short('A'),
        analysed_at: Utc::now().trunc_subsecs(0),
        program_version: aps_common::VERSION.into(),
        genotypes: Some(inputs.genotypes),
        scores,
        heart: findings.heart,
    };
    sqlx::query("INSERT INTO analyses (id, order_id, run_id, set_id, content) VALUES ($1, $2, $3, $4, $5)")
        .bind(&analysis.analysis_id)
        .bind(&order.id)
        .bind(&claim.id)
        .bind(&inputs.set_id)
        .bind(Json(&analysis))
        .execute(&mut *tx)
        .await?;
    for (position, ((score, _), file)) in (0i32..).zip(inputs.scores.iter().zip(&left_out)) {
        files::keep(&mut tx, file).await?;
        sqlx::query("INSERT INTO analysis_scores (analysis_id, reference_id, position, left_out_file_id) VALUES ($1, $2, $3, $4)")
            .bind(&analysis.analysis_id)
            .bind(&score.reference_id)
            .bind(position)
            .bind(&file.id)
            .execute(&mut *tx)
            .await?;
    }
    audit::entry(&system, Action::AnalysisStored).order(&order).subject(&analysis.analysis_id).record(&mut tx).await?;
    order.analysis_id = Some(analysis.analysis_id.clone());
    match why_unreportable(&analysis) {
        Some(reason) => orders::take(&mut tx, &system, &mut order, Step::Fail { reason: &reason }).await?,
        None => reports::start_draft(&mut tx, &system, &mut order, Some(claim)).await?,
    }
    Ok(tx.commit().await?)
}

/// A report needs one score at least; the others it lists as not assessed.
fn why_unreportable(analysis: &Analysis) -> Option<String> {
    let refusals: Option<Vec<_>> =
        analysis.scores.iter().map(|score| Some((&score.result.score, score.result.refusal.as_ref()?))).collect();
    let refusals = refusals?;
    let (name, refusal) = refusals.first()?;
    let others = if refusals.len() > 1 { " The order's other scores gave no result either." } else { "" };
    Some(format!("{name}: {}{others}", refusal.message))
}

pub(crate) async fn get(db: &mut PgConnection, id: &str) -> Result<Analysis> {
    let Json(analysis) =
        sqlx::query_scalar("SELECT content FROM analyses WHERE id = $1").bind(id).fetch_one(db).await?;
    Ok(analysis)
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TestResults {
    pub order_id: String,
    /// These are the results of the final report.
    pub signed: bool,
    pub synthetic: bool,
    #[serde(flatten)]
    pub analysis: Analysis,
}

/// The newest results for those who review them, and the signed ones for everyone else.
pub async fn results(lab: &Lab, permit: &Permit<need::SeeReports>, order_id: &str) -> Result<TestResults> {
    let mut db = lab.db.acquire().await?;
    let order = orders::find(&mut db, permit, order_id).await?;
    let signed = reports::standing(&mut db, &order.id).await?;
    if let Some(version) = &signed {
        version.mark_read(&mut db, permit).await?;
    }
    let signed = signed.map(|version| version.content.analysis);
    let newest = order.analysis_id.as_deref().filter(|_| permit.meets::<need::Review>());
    let (analysis, signed) = match (newest, signed) {
        (Some(id), signed) => (get(&mut db, id).await?, signed.is_some_and(|signed| signed.analysis_id == id)),
        (None, Some(signed)) => (signed, true),
        (None, None) => return Err(Error::NotFound("result yet")),
    };
    audit::entry(permit, Action::ResultsViewed)
        .order(&order)
        .subject(&analysis.analysis_id)
        .record_view(&mut db)
        .await?;
    Ok(TestResults { order_id: order.id, signed, synthetic: lab.is_synthetic(), analysis })
}

/// The gzipped table of the variants that a score left out, in the results that the caller sees.
pub async fn left_out(lab: &Lab, permit: &Permit<need::SeeReports>, order_id: &str, score: &str) -> Result<StoredFile> {
    let analysis = results(lab, permit, order_id).await?.analysis;
    let sql = "SELECT f.* FROM analysis_scores s JOIN reference_versions r ON r.id = s.reference_id
               JOIN files f ON f.id = s.left_out_file_id WHERE s.analysis_id = $1 AND r.name = $2";
    let file = sqlx::query_as(sql).bind(analysis.analysis_id).bind(score).fetch_optional(&lab.db).await?;
    file.ok_or(Error::NotFound("score in these results"))
}

/// Whether the sample has other genotypes now than those that the order's analysis read.
pub(crate) async fn is_outdated(db: &mut PgConnection, order: &Order) -> Result<bool> {
    let sql = "SELECT NOT EXISTS (SELECT FROM analyses a JOIN genotype_sets g ON g.id = a.set_id WHERE a.id = $1 AND g.active)";
    Ok(sqlx::query_scalar(sql).bind(&order.analysis_id).fetch_one(db).await?)
}
