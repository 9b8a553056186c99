//! Report versions. A draft is replaced freely; a signed version never changes, and is only superseded.

mod draft;
mod sign;

use aps_common::{
    Language,
    document::{DocumentFormat, Headline, Rendering},
    report::Report,
};
use chrono::{DateTime, Utc};
pub(crate) use draft::{discard_draft, redraft_all, redraft_if_in_review, start_draft};
pub use draft::{render_again, render_draft};
use serde::Serialize;
pub use sign::{Signing, sign};
use sqlx::{FromRow, PgConnection, types::Json};
use utoipa::ToSchema;

use crate::{
    Error, Lab, Result,
    access::{Caller, Permit, need},
    installation,
    orders::{self, Order},
    platform::{
        audit::{self, Action},
        files::{self, StoredFile},
        ids,
    },
};

/// Turns a report and the lab's logo into documents. It may block.
pub type Renderer<E> = fn(&Report, Option<&[u8]>) -> Result<Rendering, E>;

pub trait RenderError: std::error::Error + Send + Sync + 'static {}
impl<E: std::error::Error + Send + Sync + 'static> RenderError for E {}

#[derive(Debug, FromRow)]
pub(crate) struct Version {
    pub(crate) id: String,
    #[sqlx(json)]
    pub(crate) content: Report,
    checksum: String,
    #[sqlx(json)]
    headline: Headline,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReportVersion {
    pub order_id: String,
    pub version: u32,
    pub status: VersionStatus,
    /// Of the draft's content. Signing with it makes sure that what was read is what is signed.
    pub checksum: String,
    pub headline: Headline,
    pub signed_by: Option<String>,
    pub signed_at: Option<DateTime<Utc>>,
    /// Why it supersedes the version before.
    pub amendment_reason: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = ReportVersionStatus)]
pub enum VersionStatus {
    Draft,
    Final,
    Superseded,
}

impl Version {
    fn describe(self, status: VersionStatus) -> ReportVersion {
        let Report { version, order, signature, amendment, .. } = self.content;
        let (signed_by, signed_at) = signature.map(|signature| (signature.name, signature.signed_at)).unzip();
        ReportVersion {
            order_id: order.order_id,
            version,
            status,
            checksum: self.checksum,
            headline: self.headline,
            signed_by,
            signed_at,
            amendment_reason: amendment.and_then(|amendment| amendment.reason),
        }
    }
}

/// The order's final report, also while an amendment is in progress.
pub(crate) async fn standing(db: &mut PgConnection, order_id: &str) -> Result<Option<Version>> {
    Ok(sqlx::query_as("SELECT * FROM final_reports WHERE order_id = $1").bind(order_id).fetch_optional(db).await?)
}

/// The versions that the caller may read, newest first.
async fn visible(db: &mut PgConnection, caller: &Caller, order: &Order) -> Result<Vec<(Version, VersionStatus)>> {
    if !caller.meets::<need::SeeReports>() {
        return Ok(Vec::new());
    }
    let sql =
        "SELECT * FROM report_versions WHERE order_id = $1 AND ($2 OR signed_at IS NOT NULL) ORDER BY version DESC";
    let versions: Vec<Version> =
        sqlx::query_as(sql).bind(&order.id).bind(caller.meets::<need::Review>()).fetch_all(db).await?;
    let mut signed = VersionStatus::Final;
    let with_status = |version: Version| match version.content.signature {
        None => (version, VersionStatus::Draft),
        Some(_) => (version, std::mem::replace(&mut signed, VersionStatus::Superseded)),
    };
    Ok(versions.into_iter().map(with_status).collect())
}

pub(crate) async fn versions(db: &mut PgConnection, caller: &Caller, order: &Order) -> Result<Vec<ReportVersion>> {
    Ok(visible(db, caller, order).await?.into_iter().map(|(version, status)| version.describe(status)).collect())
}

pub struct DocumentRequest<'a> {
    pub order_id: &'a str,
    /// The final one unless given; for a reviewer, the draft while there is no final one.
    pub version: Option<u32>,
    pub language: Language,
    pub format: DocumentFormat,
}

/// A stored document, named for saving: order id, language, and a label where it is not the plain final report.
pub async fn document(
    lab: &Lab,
    permit: &Permit<need::SeeReports>,
    request: &DocumentRequest<'_>,
) -> Result<StoredFile> {
    let DocumentRequest { order_id, version, language, format } = *request;
    let mut db = lab.db.acquire().await?;
    let order = orders::find(&mut db, permit, order_id).await?;
    let versions = visible(&mut db, permit, &order).await?;
    let with_status = |wanted| versions.iter().find(|(_, status)| *status == wanted);
    let (version, status) = match version {
        Some(number) => versions.iter().find(|(version, _)| version.content.version == number),
        None => with_status(VersionStatus::Final).or_else(|| with_status(VersionStatus::Draft)),
    }
    .ok_or(Error::NotFound("report yet"))?;

    let sql = "SELECT f.* FROM report_documents d JOIN files f ON f.id = d.file_id
               WHERE version_id = $1 AND language = $2 AND format = $3";
    let file = sqlx::query_as(sql).bind(&version.id).bind(language).bind(format).fetch_optional(&mut *db).await?;
    let file: StoredFile = file.ok_or(Error::NotFound("report yet"))?;
    let label = match (status, version.content.version) {
        (VersionStatus::Draft, _) => "_draft".to_owned(),
        (VersionStatus::Final, 1) => String::new(),
        (VersionStatus::Final, number) => format!("_v{number}"),
        (VersionStatus::Superseded, number) => format!("_v{number}_superseded"),
    };
    audit::entry(permit, Action::ReportDownloaded).order(&order).subject(&version.id).record(&mut db).await?;
    Ok(file.named(format!("{order_id}_{language}{label}.{format}")))
}

/// A version whose documents are durable, and whose rows are not yet written.
struct Rendered {
    version: Version,
    documents: Vec<(Language, DocumentFormat, StoredFile)>,
}

impl Rendered {
    async fn make(lab: &Lab, renderer: Renderer<impl RenderError>, content: Report, checksum: String) -> Result<Self> {
        let logo = installation::logo(&mut *lab.db.acquire().await?).await?;
        let logo = match logo {
            Some(file) => Some(lab.storage.read_all(&file).await?),
            None => None,
        };
        let (rendering, content) =
            tokio::task::spawn_blocking(move || (renderer(&content, logo.as_deref()), content)).await?;
        let Rendering { headline, documents } = rendering.map_err(anyhow::Error::from)?;
        let stored = documents.into_iter().map(|document| async move {
            let file = lab.storage.put_bytes(&format!("report.{}", document.format), document.bytes).await?;
            Ok::<_, Error>((document.language, document.format, file))
        });
        let documents = futures::future::try_join_all(stored).await?;
        Ok(Self { version: Version { id: ids::long(), content, checksum, headline }, documents })
    }

    async fn insert(&self, db: &mut PgConnection, signer_id: Option<&str>) -> Result<()> {
        let Version { id, content, checksum, headline } = &self.version;
        sqlx::query(
            "WITH version AS (
                 INSERT INTO report_versions (id, order_id, version, content, checksum, headline, signed_by, signed_at)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8))
             INSERT INTO report_analyses VALUES ($1, $9)",
        )
        .bind(id)
        .bind(&content.order.order_id)
        .bind(content.version.cast_signed())
        .bind(Json(content))
        .bind(checksum)
        .bind(Json(headline))
        .bind(signer_id)
        .bind(content.signature.as_ref().map(|signature| signature.signed_at))
        .bind(&content.analysis.analysis_id)
        .execute(&mut *db)
        .await?;
        for (language, format, file) in &self.documents {
            files::keep(db, file).await?;
            let insert = sqlx::query("INSERT INTO report_documents VALUES ($1, $2, $3, $4)");
            insert.bind(id).bind(language).bind(format).bind(&file.id).execute(&mut *db).await?;
        }
        Ok(())
    }
}
