//! Recording stored files as an upload, with a proposed order for each sample.

use aps_common::Build;
use serde_json::json;

use super::{
    Coverage, SampleState, UploadKind, confirm, coverage,
    matching::{self, Proposal},
};
use crate::{
    Error, Lab, Result,
    access::{Permit, need},
    orders,
    platform::{
        audit::{self, Action},
        files::{self, StoredFile},
        ids,
    },
    transfers,
};

pub struct ReceivedFile {
    pub file: StoredFile,
    /// Or why the file could not be read that far.
    pub header: Result<FileHeader, String>,
}

pub struct FileHeader {
    pub samples: Vec<String>,
    pub build: Option<Build>,
}

#[derive(Debug, Default)]
pub struct Destination {
    /// Without it, samples find their orders by barcode.
    pub order_id: Option<String>,
    pub build: Option<Build>,
    /// The files list only the variants of whole genomes.
    pub whole_genome: bool,
    /// Callable regions, each for the file of the same name.
    pub beds: Vec<StoredFile>,
    /// Stop after matching, for a person to confirm.
    pub preview: bool,
}

/// Returns the upload's id. Unless it is a preview, the samples that found an order start at once.
pub async fn receive(
    lab: &Lab,
    permit: &Permit<need::Upload>,
    kind: UploadKind,
    mut received: Vec<ReceivedFile>,
    to: &Destination,
) -> Result<String> {
    kind.check_permission(permit)?;
    if received.is_empty() {
        return Err(Error::invalid(
            "file",
            if to.beds.is_empty() { "The request holds no file." } else { "A BED needs its VCF in the same upload." },
        ));
    }
    // A file that was dropped twice is one file. Empty ones are all alike, yet each fails its own order.
    let mut seen = std::collections::HashSet::new();
    received.retain(|ReceivedFile { file, .. }| seen.insert((file.sha256.clone(), file.name.clone())));

    let mut tx = lab.db.begin().await?;
    let proposals = match &to.order_id {
        Some(order_id) => {
            let order = orders::find(&mut tx, permit, order_id).await?;
            matching::for_order(&mut tx, permit, &received, &order).await?
        }
        None => matching::by_barcode(&mut tx, permit, &received).await?,
    };
    if !to.preview && proposals.iter().all(|proposal| proposal.state != SampleState::Matched) {
        return Err(nothing_matched(&proposals));
    }

    let beds = coverage::pair(&proposals, &to.beds)?;

    let id = ids::long();
    sqlx::query("INSERT INTO uploads (id, kind, organization_id, uploaded_by) VALUES ($1, $2, $3, $4)")
        .bind(&id)
        .bind(kind)
        .bind(permit.clinic_id())
        .bind(permit.user_id())
        .execute(&mut *tx)
        .await?;
    let all_files = || received.iter().map(|received| &received.file).chain(&to.beds);
    for file in all_files() {
        transfers::remove(&mut tx, permit, &file.id).await?;
        files::keep(&mut tx, file).await?;
        sqlx::query("INSERT INTO upload_files VALUES ($1, $2)").bind(&file.id).bind(&id).execute(&mut *tx).await?;
    }
    for ((position, proposal), bed) in (0i32..).zip(&proposals).zip(beds) {
        let files = proposal.files.iter().map(|received| &received.file).chain(bed);
        let coverage = match bed {
            Some(_) => Coverage::Callable,
            None if to.whole_genome => Coverage::WholeGenome,
            None => Coverage::Listed,
        };
        sqlx::query(
            "INSERT INTO upload_samples
                 (id, upload_id, position, name, file_ids, detected_build, declared_build, unreadable, order_id, state, problem,
                  coverage)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
        )
        .bind(ids::long())
        .bind(&id)
        .bind(position)
        .bind(&proposal.name)
        .bind(files.map(|file| file.id.as_str()).collect::<Vec<_>>())
        .bind(proposal.build())
        .bind(to.build)
        .bind(proposal.unreadable())
        .bind(&proposal.order_id)
        .bind(proposal.state)
        .bind(&proposal.problem)
        .bind(coverage)
        .execute(&mut *tx)
        .await?;
    }
    let details = json!({ "checksums": all_files().map(|file| &file.sha256).collect::<Vec<_>>() });
    audit::entry(permit, Action::FilesUploaded).subject(&id).details(details).record(&mut tx).await?;
    if !to.preview {
        confirm::start(&mut tx, permit, &id).await?;
    }
    tx.commit().await?;
    Ok(id)
}

fn nothing_matched(proposals: &[Proposal<'_>]) -> Error {
    const SHOWN: usize = 3;
    let problems: Vec<&str> = proposals.iter().filter_map(|p| p.unreadable().or(p.problem.as_deref())).collect();
    let mut message = format!("No sample found its order. {}", problems[..problems.len().min(SHOWN)].join(" "));
    if problems.len() > SHOWN {
        message += &format!(" The same goes for {} more.", problems.len() - SHOWN);
    }
    Error::invalid("file", message)
}
