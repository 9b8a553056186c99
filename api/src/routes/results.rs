//! An order's results, and why variants were left out of them.

use std::io::{BufRead, BufReader};

use aps_common::score::LeftOutReason;
use aps_lab::{
    Error, Lab,
    access::need,
    analyses::{self, TestResults},
    platform::paging::{Page, Paging},
};
use axum::{extract::State, http::HeaderMap, response::Response};
use flate2::read::MultiGzDecoder;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;

use super::OrderId;
use crate::http::{
    download::{self, Binary},
    extract::{Json, Query},
    guard::{Allowed, route},
    page::Rows,
    problem::Result,
};

pub(super) fn routes() -> OpenApiRouter<Lab> {
    route![get_test_results, get_left_out_variants, download_left_out_variants]
}

/// The newest results for those who review them, and the signed ones for everyone else.
#[utoipa::path(get, path = "/getTestResults", params(OrderId), responses((status = OK, description = "The results", body = TestResults)))]
async fn get_test_results(
    Allowed(permit): Allowed<need::SeeReports>,
    State(lab): State<Lab>,
    Query(order): Query<OrderId>,
) -> Result<Json<TestResults>> {
    Ok(Json(analyses::results(&lab, &permit, &order.order_id).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
struct ScoreOfOrder {
    order_id: String,
    /// The score's name.
    score: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReasonFilter {
    reason: Option<LeftOutReason>,
}

/// As the scoring file writes it.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct LeftOutVariant {
    line: String,
    chrom: String,
    pos: String,
    effect_allele: String,
    other_allele: String,
    reason: LeftOutReason,
}

impl LeftOutVariant {
    fn parse(row: &str) -> Option<Self> {
        let mut cells = row.split('\t').map(str::to_owned);
        Some(Self {
            line: cells.next()?,
            chrom: cells.next()?,
            pos: cells.next()?,
            effect_allele: cells.next()?,
            other_allele: cells.next()?,
            reason: cells.next()?.parse().ok()?,
        })
    }
}

/// The variants of a score that were not counted, each with the reason.
#[utoipa::path(get, path = "/getLeftOutVariants", params(ScoreOfOrder, ReasonFilter, Paging),
    responses((status = OK, description = "A page of variants", body = [LeftOutVariant])))]
async fn get_left_out_variants(
    Allowed(permit): Allowed<need::SeeReports>,
    State(lab): State<Lab>,
    Query(of): Query<ScoreOfOrder>,
    Query(ReasonFilter { reason }): Query<ReasonFilter>,
    Query(paging): Query<Paging>,
) -> Result<Rows<LeftOutVariant>> {
    let file = analyses::left_out(&lab, &permit, &of.order_id, &of.score).await?;
    let read_page = move |table| -> aps_lab::Result<Page<LeftOutVariant>> {
        let mut page = Page { rows: Vec::new(), total: 0 };
        for row in BufReader::new(MultiGzDecoder::new(table)).lines().skip(1) {
            let variant =
                LeftOutVariant::parse(&row?).ok_or_else(|| Error::Internal(anyhow::anyhow!("a damaged table")))?;
            if reason.is_none_or(|reason| reason == variant.reason) {
                if paging.range().contains(&page.total) {
                    page.rows.push(variant);
                }
                page.total += 1;
            }
        }
        Ok(page)
    };
    Ok(Rows(lab.storage().parse(&file, read_page).await??))
}

/// All those variants, as a gzipped table.
#[utoipa::path(get, path = "/downloadLeftOutVariants", params(ScoreOfOrder),
    responses((status = OK, description = "The table", body = Binary, content_type = "application/gzip")))]
async fn download_left_out_variants(
    Allowed(permit): Allowed<need::SeeReports>,
    State(lab): State<Lab>,
    Query(of): Query<ScoreOfOrder>,
    headers: HeaderMap,
) -> Result<Response> {
    let file = analyses::left_out(&lab, &permit, &of.order_id, &of.score).await?;
    Ok(download::serve(&lab, &file.named(format!("{}_{}_left_out.tsv.gz", of.order_id, of.score)), &headers))
}
