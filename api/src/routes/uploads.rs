//! Genetic files.

use aps_common::Build;
use aps_lab::{
    Error, Lab,
    access::need,
    genotype_sets::{self, OrderOrPatient},
    platform::{files::StoredFile, paging::Paging},
    uploads::{self, Assignment, Declaration, Destination, FileHeader, ReceivedFile, Upload, UploadKind, UploadRow},
};
use aps_pipelines::vcf;
use axum::{extract::State, http::StatusCode};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;

use super::OrderState;
use crate::http::{
    download::Binary,
    extract::{Json, Query},
    guard::{Allowed, route},
    multipart::Form,
    page::Rows,
    problem::{Problem, Result},
};

pub(super) fn routes() -> OpenApiRouter<Lab> {
    route![upload_genetic_vcf, delete_genetic_vcf, search_uploads, get_upload, confirm_upload, discard_upload]
}

#[derive(ToSchema)]
#[schema(rename_all = "camelCase")]
#[expect(dead_code, reason = "it describes the form, which is read part by part")]
struct VcfForm {
    /// Without it, samples find their orders by barcode.
    order_id: Option<String>,
    /// For files whose header does not tell.
    build: Option<Build>,
    /// The files list only the variants of whole genomes, so a position without a line is the reference.
    whole_genome: Option<bool>,
    /// Stop after matching; `confirmUpload` then starts the work.
    preview: Option<bool>,
    /// A `.bed` or `.bed.gz` gives the callable regions of the VCF with the same name before the first dot.
    file: Option<Vec<Binary>>,
    /// Whole tus transfers, between commas, in place of `file` or beside it.
    transfer_ids: Option<String>,
}

/// Upload VCF, gVCF or BCF files. The answer says which sample goes to which order, and which found none.
#[utoipa::path(post, path = "/uploadGeneticVcf", request_body(content = VcfForm, content_type = "multipart/form-data"),
    responses((status = ACCEPTED, description = "The files are kept", body = Upload)))]
async fn upload_genetic_vcf(
    Allowed(permit): Allowed<need::UploadVcf>,
    State(lab): State<Lab>,
    form: Form,
) -> Result<(StatusCode, Json<Upload>)> {
    let permit = permit.permit()?;
    let (beds, vcfs): (Vec<_>, _) =
        form.with_transfers(&lab, &permit).await?.into_iter().partition(|file| uploads::is_bed(&file.name));
    let to = Destination {
        order_id: form.field("orderId")?,
        build: form.field("build")?,
        whole_genome: form.flag("wholeGenome")?,
        beds,
        preview: form.flag("preview")?,
    };
    let mut received = Vec::new();
    for file in vcfs {
        received.push(read_vcf_header(&lab, file).await?);
    }
    let upload_id = uploads::receive(&lab, &permit, UploadKind::Vcf, received, &to).await?;
    Ok((StatusCode::ACCEPTED, Json(uploads::get(&lab, &permit, &upload_id).await?)))
}

async fn read_vcf_header(lab: &Lab, file: StoredFile) -> Result<ReceivedFile> {
    let name = file.name.clone();
    let header = match lab.storage().parse(&file, move |reader| vcf::read_header(reader, &name)).await? {
        Ok(header) if header.samples.is_empty() => Err(format!("{}: the file lists sites but no sample.", file.name)),
        Ok(header) => Ok(FileHeader { samples: header.samples, build: header.build }),
        Err(error) if error.is_bad_input() => Err(error.to_string()),
        Err(error) => return Err(Error::Unavailable(error.into()).into()),
    };
    Ok(ReceivedFile { file, header })
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct FileOwner {
    order_id: Option<String>,
    /// Stands for the patient's newest order that has files.
    patient_id: Option<String>,
}

/// Delete an order's uploaded files and all that was computed from them, except what a signed report rests on.
#[utoipa::path(post, path = "/deleteGeneticVcf", request_body = FileOwner,
    responses((status = OK, description = "Deleted", body = OrderState)))]
async fn delete_genetic_vcf(
    Allowed(permit): Allowed<need::UploadVcf>,
    State(lab): State<Lab>,
    Json(owner): Json<FileOwner>,
) -> Result<Json<OrderState>> {
    let target = match (&owner.order_id, &owner.patient_id) {
        (Some(id), _) => OrderOrPatient::Order(id),
        (None, Some(id)) => OrderOrPatient::Patient(id),
        (None, None) => return Err(Problem::invalid("orderId", "Give orderId or patientId.")),
    };
    Ok(genotype_sets::delete(&lab, &permit, target).await?.into())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OfKind {
    kind: UploadKind,
}

/// Uploads of one kind, newest first.
#[utoipa::path(get, path = "/searchUploads", params(OfKind, Paging),
    responses((status = OK, description = "A page of uploads", body = [UploadRow])))]
async fn search_uploads(
    Allowed(permit): Allowed<need::Upload>,
    State(lab): State<Lab>,
    Query(OfKind { kind }): Query<OfKind>,
    Query(paging): Query<Paging>,
) -> Result<Rows<UploadRow>> {
    Ok(Rows(uploads::search(&lab, &permit, kind, paging).await?))
}

#[derive(Deserialize, ToSchema, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
struct UploadId {
    upload_id: String,
}

/// One upload, with each sample's order and progress.
#[utoipa::path(get, path = "/getUpload", params(UploadId), responses((status = OK, description = "The upload", body = Upload)))]
async fn get_upload(
    Allowed(permit): Allowed<need::Upload>,
    State(lab): State<Lab>,
    Query(upload): Query<UploadId>,
) -> Result<Json<Upload>> {
    Ok(Json(uploads::get(&lab, &permit, &upload.upload_id).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Confirmation {
    upload_id: String,
    /// Changes to the proposed matches.
    assignments: Option<Vec<Assignment>>,
    #[serde(flatten)]
    declared: Declaration,
}

/// Start every sample of an upload that has an order. Those without can be assigned by a later call.
#[utoipa::path(post, path = "/confirmUpload", request_body = Confirmation,
    responses((status = OK, description = "Started", body = Upload)))]
async fn confirm_upload(
    Allowed(permit): Allowed<need::Upload>,
    State(lab): State<Lab>,
    Json(Confirmation { upload_id, assignments, declared }): Json<Confirmation>,
) -> Result<Json<Upload>> {
    uploads::confirm(&lab, &permit, &upload_id, &assignments.unwrap_or_default(), &declared).await?;
    Ok(Json(uploads::get(&lab, &permit, &upload_id).await?))
}

/// Drop the samples of an upload that were not confirmed, and the files that only they needed.
#[utoipa::path(post, path = "/discardUpload", request_body = UploadId, responses((status = OK, description = "Dropped", body = Upload)))]
async fn discard_upload(
    Allowed(permit): Allowed<need::Upload>,
    State(lab): State<Lab>,
    Json(upload): Json<UploadId>,
) -> Result<Json<Upload>> {
    uploads::discard(&lab, &permit, &upload.upload_id).await?;
    Ok(Json(uploads::get(&lab, &permit, &upload.upload_id).await?))
}
