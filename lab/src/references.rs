//! Named, checksummed data sets. A version never changes; adding a name again makes the next one.

use aps_common::{
    Sex,
    score::{ScoreInfo, ScoreMeaning, ScoreSettings},
};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::{FromRow, PgConnection, types::Json};
use utoipa::ToSchema;

use crate::{
    Error, Lab, Result,
    access::{Permit, need},
    error::Faults,
    platform::{
        audit::{self, Action},
        files::{self, StoredFile},
        ids,
    },
    products::{Product, ProductKind},
};

pub(crate) const HOW_TO_ADD_A_SCORE: &str =
    "An administrator adds one under Administration, or with `aps reference add score FILE --name NAME`.";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ScoreDetails {
    pub info: ScoreInfo,
    pub settings: ScoreSettings,
    pub meaning: ScoreMeaning,
}

#[derive(Debug, Clone, Serialize, ToSchema, FromRow)]
#[serde(rename_all = "camelCase")]
pub struct ScoreReference {
    #[sqlx(rename = "id")]
    pub reference_id: String,
    pub name: String,
    #[sqlx(try_from = "i32")]
    pub version: u32,
    pub checksum: String,
    pub added_at: DateTime<Utc>,
    #[serde(flatten)]
    #[sqlx(json)]
    pub details: ScoreDetails,
    #[serde(skip)]
    pub(crate) file_id: String,
}

impl ScoreReference {
    /// A score for one sex is withheld from the other, and from a patient whose sex is unknown.
    fn applies_to(&self, sex: Sex) -> bool {
        self.details.meaning.sex.is_none_or(|only| only == sex)
    }
}

macro_rules! select_scores {
    ($rest:literal) => {
        concat!("SELECT r.*, f.sha256 AS checksum FROM reference_versions r JOIN files f ON f.id = r.file_id ", $rest)
    };
}

/// The caller has read `file` as a score with these settings. The same file and details again add nothing.
pub async fn add_score(
    lab: &Lab,
    permit: &Permit<need::Administer>,
    name: &str,
    file: &StoredFile,
    details: &ScoreDetails,
) -> Result<ScoreReference> {
    let name = check(name, details)?;
    let mut tx = lab.db.begin().await?;
    sqlx::query("SELECT pg_advisory_xact_lock(hashtext('references'))").execute(&mut *tx).await?;
    let newest = newest_scores(&mut tx).await?.into_iter().find(|score| score.name.eq_ignore_ascii_case(&name));
    let (name, version) = match newest {
        Some(same) if same.checksum == file.sha256 && same.details == *details => return Ok(same),
        Some(older) => (older.name, older.version + 1),
        None => (name, 1),
    };
    let id = ids::long();
    files::keep(&mut tx, file).await?;
    sqlx::query("INSERT INTO reference_versions (id, kind, name, version, file_id, details) VALUES ($1, 'score', $2, $3, $4, $5)")
        .bind(&id)
        .bind(name)
        .bind(version.cast_signed())
        .bind(&file.id)
        .bind(Json(details))
        .execute(&mut *tx)
        .await?;
    audit::entry(permit, Action::ReferenceAdded).subject(&id).record(&mut tx).await?;
    let added = sqlx::query_as(select_scores!("WHERE r.id = $1")).bind(&id).fetch_one(&mut *tx).await?;
    tx.commit().await?;
    Ok(added)
}

fn check(name: &str, ScoreDetails { settings, meaning, .. }: &ScoreDetails) -> Result<String> {
    let mut faults = Faults::default();
    let name = faults.required("name", "The name", name, 80);
    // Tables list an order's scores in one cell.
    if name.contains([',', ';', '|']) {
        faults.add("name", "A score's name cannot hold a comma, a semicolon or a bar.");
    }
    if !(settings.min_overlap > 0.0 && settings.min_overlap <= 1.0) {
        faults.add("minOverlap", "The minimum overlap must be above 0 and at most 1.");
    }
    if meaning.sex == Some(Sex::Unknown) {
        faults.add("sex", "A score applies to women, to men, or to everyone.");
    }
    if meaning.high_percentile.is_some_and(|percentile| !(percentile > 50.0 && percentile < 100.0)) {
        faults.add("highPercentile", "The percentile for a high result must be above 50 and below 100.");
    }
    if let Some(effect) = &meaning.effect {
        faults.required("effect.citation", "The effect's citation", &effect.citation, 500);
        if !(effect.per_sd > 1.0 && effect.per_sd <= 10.0) {
            faults.add("effect.perSd", "The ratio per SD must be above 1 and at most 10.");
        }
    }
    faults.finish().map(|()| name)
}

/// Every version of every score.
pub async fn list(lab: &Lab, _: &Permit<need::Administer>) -> Result<Vec<ScoreReference>> {
    Ok(sqlx::query_as(select_scores!("WHERE kind = 'score' ORDER BY r.name, version")).fetch_all(&lab.db).await?)
}

/// Only a version that nothing has used can go.
pub async fn delete(lab: &Lab, permit: &Permit<need::Administer>, id: &str) -> Result<()> {
    let mut tx = lab.db.begin().await?;
    let delete = sqlx::query_scalar(
        "DELETE FROM reference_versions WHERE id = $1 RETURNING jsonb_build_object('name', name, 'version', version)",
    );
    let details = match delete.bind(id).fetch_optional(&mut *tx).await {
        Err(sqlx::Error::Database(error)) if error.is_foreign_key_violation() => {
            return Err(Error::conflict("An order, a result or a product uses this version, so it stays."));
        }
        deleted => deleted?.ok_or(Error::NotFound("reference"))?,
    };
    audit::entry(permit, Action::ReferenceDeleted).subject(id).details(details).record(&mut tx).await?;
    Ok(tx.commit().await?)
}

pub(crate) async fn newest_scores(db: &mut PgConnection) -> Result<Vec<ScoreReference>> {
    let sql = select_scores!(
        "WHERE kind = 'score' AND version = (SELECT max(version) FROM reference_versions WHERE name = r.name)
         ORDER BY r.name"
    );
    Ok(sqlx::query_as(sql).fetch_all(db).await?)
}

/// The scores that the product pins; a polygenic product that pins none takes all that are installed.
pub(crate) async fn of_product(db: &mut PgConnection, product: &Product) -> Result<Vec<ScoreReference>> {
    if product.kind != ProductKind::Polygenic {
        return Ok(Vec::new());
    }
    let sql = select_scores!("JOIN product_references p ON p.reference_id = r.id WHERE product = $1 ORDER BY position");
    let pinned = sqlx::query_as(sql).bind(&product.code).fetch_all(&mut *db).await?;
    if pinned.is_empty() { newest_scores(db).await } else { Ok(pinned) }
}

/// The order's scores that apply to its patient. Those for the other sex stay listed, in case the sex is corrected.
pub(crate) async fn of_order(db: &mut PgConnection, order_id: &str) -> Result<Vec<ScoreReference>> {
    let sql = select_scores!(
        "JOIN order_scores s ON s.reference_id = r.id JOIN orders o ON o.id = s.order_id JOIN patients p ON p.id = o.patient_id
         WHERE o.id = $1 AND coalesce(r.details #>> '{meaning, sex}' = p.sex, true) ORDER BY position"
    );
    Ok(sqlx::query_as(sql).bind(order_id).fetch_all(db).await?)
}

/// The named scores, each in the version that the product pins or else the newest.
pub(crate) async fn choose(
    db: &mut PgConnection,
    product: &Product,
    names: &[String],
    sex: Sex,
) -> Result<Vec<ScoreReference>> {
    if product.kind != ProductKind::Polygenic && !names.is_empty() {
        return Err(Error::invalid("scores", format!("A {} test takes no scores.", product.code)));
    }
    let known = [of_product(db, product).await?, newest_scores(db).await?].concat();
    let mut faults = Faults::default();
    let mut chosen: Vec<ScoreReference> = Vec::new();
    for name in names {
        match known.iter().find(|score| score.name.eq_ignore_ascii_case(name.trim())) {
            None => faults.add("scores", format!("No score named \"{name}\" is installed. {HOW_TO_ADD_A_SCORE}")),
            Some(score) if !score.applies_to(sex) => {
                faults.add("scores", format!("The score {} is not for a patient whose sex is {sex}.", score.name));
            }
            Some(score) if chosen.iter().any(|other| other.name == score.name) => {}
            Some(score) => chosen.push(score.clone()),
        }
    }
    faults.finish().map(|()| chosen)
}

pub(crate) async fn set_for_order(db: &mut PgConnection, order_id: &str, scores: &[ScoreReference]) -> Result<()> {
    sqlx::query("DELETE FROM order_scores WHERE order_id = $1").bind(order_id).execute(&mut *db).await?;
    sqlx::query("INSERT INTO order_scores SELECT $1, id, n FROM unnest($2) WITH ORDINALITY AS score (id, n)")
        .bind(order_id)
        .bind(scores.iter().map(|score| score.reference_id.as_str()).collect::<Vec<_>>())
        .execute(db)
        .await?;
    Ok(())
}
