//! Rendering, signing and downloading reports.

use aps_common::{Language, document::DocumentFormat};
use aps_lab::{
    Lab,
    access::need,
    reports::{self, DocumentRequest, ReportVersion, Signing},
};
use axum::{extract::State, http::HeaderMap, response::Response};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;

use super::{OrderId, OrderState};
use crate::http::{
    download::{self, Binary},
    extract::{Json, Query},
    guard::{Allowed, route},
    problem::Result,
};

pub(super) fn routes() -> OpenApiRouter<Lab> {
    route![generate_local_report, sign_report, get_test_patient_report]
}

/// Render the draft again. On a final order this opens an amendment.
#[utoipa::path(post, path = "/generateLocalReport", request_body = OrderId,
    responses((status = OK, description = "Queued", body = OrderState)))]
async fn generate_local_report(
    Allowed(permit): Allowed<need::Analyse>,
    State(lab): State<Lab>,
    Json(order): Json<OrderId>,
) -> Result<Json<OrderState>> {
    Ok(reports::render_again(&lab, &permit, &order.order_id).await?.into())
}

/// Sign the draft, which makes it final.
#[utoipa::path(post, path = "/signReport", request_body = Signing,
    responses((status = OK, description = "The final version", body = ReportVersion)))]
async fn sign_report(
    Allowed(permit): Allowed<need::Sign>,
    State(lab): State<Lab>,
    Json(signing): Json<Signing>,
) -> Result<Json<ReportVersion>> {
    Ok(Json(reports::sign(&lab, &permit, &signing, aps_reports::render).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
struct ReportQuery {
    order_id: String,
    /// English unless given.
    language: Option<Language>,
    /// PDF unless given.
    #[serde(rename = "type")]
    format: Option<DocumentFormat>,
    /// The final one unless given; for a reviewer, the draft while there is no final one.
    version: Option<u32>,
}

/// Download a report.
#[utoipa::path(get, path = "/getTestPatientReport", params(ReportQuery),
    responses((status = OK, description = "The file", content((Binary = "application/pdf"), (Binary = "application/json")))))]
async fn get_test_patient_report(
    Allowed(permit): Allowed<need::SeeReports>,
    State(lab): State<Lab>,
    Query(query): Query<ReportQuery>,
    headers: HeaderMap,
) -> Result<Response> {
    let request = DocumentRequest {
        order_id: &query.order_id,
        version: query.version,
        language: query.language.unwrap_or_default(),
        format: query.format.unwrap_or_default(),
    };
    Ok(download::serve(&lab, &reports::document(&lab, &permit, &request).await?, &headers))
}
