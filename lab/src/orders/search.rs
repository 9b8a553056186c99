//! Orders as lists and pages show them.

use aps_common::{document::Headline, report::Specimen};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use utoipa::{IntoParams, ToSchema};

use super::{Clinical, Status, find};
use crate::{
    Error, Lab, Result,
    access::{Caller, Permit, need},
    genotype_sets::{self, GenotypeAttempt},
    holds::{self, Hold},
    patients::{self, Person},
    platform::{
        audit::{self, Action},
        paging::{Page, Paging, Sql},
    },
    products::{self, ProductKind},
    references,
    reports::{self, ReportVersion},
    runs::RunKind,
    samples,
};

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct OrderFilter {
    /// Words of the patient's name, or an order's id, a patient's id or the start of a barcode.
    pub search: Option<String>,
    /// One status, or several between commas.
    pub status: Option<String>,
    /// Only orders with an open hold, or only those without.
    pub held: Option<bool>,
    pub product: Option<String>,
    pub organization_id: Option<String>,
    pub patient_id: Option<String>,
}

#[derive(Debug, Serialize, ToSchema, FromRow)]
#[serde(rename_all = "camelCase")]
pub struct OrderRow {
    pub order_id: String,
    pub patient_id: String,
    pub barcode: Option<String>,
    pub status: Status,
    /// The open ones.
    #[sqlx(json)]
    pub holds: Vec<Hold>,
    #[serde(flatten)]
    #[sqlx(flatten)]
    pub person: Person,
    pub product: String,
    pub organization: Option<String>,
    pub registered_at: DateTime<Utc>,
    /// The product's turnaround, counted from the sample's receipt, or until then from registration.
    pub due_at: DateTime<Utc>,
    /// Why the order failed; for those who handle its files.
    pub failure: Option<String>,
    #[sqlx(json(nullable))]
    pub work: Option<Work>,
    /// The final report that stands, also while an amendment is in progress.
    pub final_version: Option<i32>,
    /// Of that report; for those who may read it.
    #[sqlx(json(nullable))]
    pub headline: Option<Headline>,
}

/// The job that an order waits for.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Work {
    pub stage: RunKind,
    /// False while it waits for a worker.
    pub running: bool,
    /// From 0 to 1.
    pub progress: f32,
}

impl OrderRow {
    fn redact_for(&mut self, caller: &Caller) {
        holds::redact(&mut self.holds, caller);
        // A failure can name a file that holds other clinics' samples.
        if !caller.is_lab_staff() && !caller.meets::<need::Upload>() {
            self.failure = None;
        }
        if !caller.meets::<need::SeeReports>() {
            self.headline = None;
        }
    }
}

const COLUMNS: &str = concat!(
    "o.id AS order_id, o.patient_id, o.status, o.product, o.registered_at, o.failure, s.barcode,
     p.first_name, p.last_name, p.date_of_birth, p.sex,
     (SELECT name FROM organizations WHERE id = p.organization_id) AS organization,
     coalesce(s.received_at, o.registered_at)
         + (SELECT make_interval(days => turnaround_days) FROM products WHERE code = o.product) AS due_at,
     (SELECT jsonb_build_object('stage', kind, 'running', state = 'running', 'progress', progress)
      FROM runs WHERE id = o.run_id) AS work,
     (SELECT version FROM final_reports WHERE order_id = o.id) AS final_version,
     (SELECT headline FROM final_reports WHERE order_id = o.id) AS headline, (",
    holds::select_json!(),
    " WHERE h.order_id = o.id AND h.lifted_at IS NULL) AS holds"
);
const FROM: &str = "FROM orders o JOIN patients p ON p.id = o.patient_id JOIN samples s ON s.id = o.sample_id";
const HELD: &str = "o.id IN (SELECT order_id FROM current_holds WHERE lifted_at IS NULL)";

pub async fn search(
    lab: &Lab,
    permit: &Permit<need::SeeOrders>,
    filter: &OrderFilter,
    paging: Paging,
) -> Result<Page<OrderRow>> {
    let statuses = parse_statuses(filter.status.as_deref().unwrap_or_default())?;
    let from_where = |sql: &mut Sql| {
        permit.where_visible(sql.push(FROM), "p.organization_id");
        if let Some(text) = filter.search.as_deref().map(str::trim).filter(|text| !text.is_empty()) {
            sql.push(" AND (o.id = ").push_bind(text.to_uppercase());
            sql.push(" OR starts_with(upper(s.barcode), ").push_bind(text.to_uppercase()).push(") OR ");
            patients::push_search(sql, text);
            sql.push(")");
        }
        if !statuses.is_empty() {
            sql.push(" AND o.status = ANY(").push_bind(&statuses).push(")");
        }
        if let Some(held) = filter.held {
            sql.push(if held { " AND " } else { " AND NOT " }).push(HELD);
        }
        let exact = [
            ("o.product", &filter.product),
            ("p.organization_id", &filter.organization_id),
            ("p.id", &filter.patient_id),
        ];
        for (column, value) in exact {
            if let Some(value) = value {
                sql.push(format_args!(" AND {column} = ")).push_bind(value);
            }
        }
    };
    // The lab wants what is stuck on top; a clinic, what has just changed.
    let order_by = match permit.is_lab_staff() {
        true => format!(
            "CASE WHEN o.status IN ('final', 'released', 'cancelled') THEN 3 WHEN o.status = 'failed' OR {HELD} THEN 0
                  WHEN o.status = 'review' THEN 1 ELSE 2 END, o.registered_at DESC, o.id"
        ),
        false => "o.updated_at DESC, o.id".to_owned(),
    };
    let mut page: Page<OrderRow> = paging.fetch(&lab.db, COLUMNS, from_where, &order_by).await?;
    page.rows.iter_mut().for_each(|row| row.redact_for(permit));
    audit::entry(permit, Action::OrdersSearched).record_view(&mut *lab.db.acquire().await?).await?;
    Ok(page)
}

fn parse_statuses(list: &str) -> Result<Vec<Status>> {
    let words = list.split(',').map(str::trim).filter(|word| !word.is_empty());
    words
        .map(|word| word.parse().map_err(|_| Error::invalid("status", format!("\"{word}\" is not a status."))))
        .collect()
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OrderDetails {
    #[serde(flatten)]
    pub row: OrderRow,
    pub kind: ProductKind,
    pub specimen: Specimen,
    /// The names of the ordered scores.
    pub scores: Vec<String>,
    pub clinical: Clinical,
    pub physician: Option<String>,
    pub indication: Option<String>,
    pub lifted_holds: Vec<Hold>,
    /// Each time that the sample's genotypes were read, newest first; for those who handle files or review results.
    pub genotypes: Vec<GenotypeAttempt>,
    /// The versions that the caller may read, newest first.
    pub reports: Vec<ReportVersion>,
    /// What the caller can do with the order as it stands.
    pub actions: Vec<OrderAction>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum OrderAction {
    UploadVcf,
    DeleteVcf,
    ChangeScores,
    Analyse,
    Render,
    LiftHold,
    Sign,
    Cancel,
    DropAmendment,
}

impl OrderDetails {
    /// For the screen's buttons. Each act checks again for itself.
    fn possible_actions(&self, caller: &Caller, has_genotypes: bool) -> Vec<OrderAction> {
        use OrderAction::*;
        let OrderRow { status, holds, work, final_version, .. } = &self.row;
        let being_read = work.as_ref().is_some_and(|work| work.stage == RunKind::Genotype);
        let (analyses, orders) = (caller.meets::<need::Analyse>(), caller.meets::<need::Order>());
        let has_report = matches!(status, Status::Review | Status::Final | Status::Released);
        let possible = [
            (UploadVcf, caller.meets::<need::UploadVcf>()),
            (DeleteVcf, caller.meets::<need::UploadVcf>() && self.genotypes.iter().any(|attempt| !attempt.signed)),
            (ChangeScores, analyses && self.kind == ProductKind::Polygenic),
            (Analyse, analyses && has_genotypes && !being_read),
            (Render, analyses && has_report),
            (LiftHold, caller.meets::<need::Lift>() && !holds.is_empty()),
            (Sign, caller.meets::<need::Sign>() && *status == Status::Review && holds.is_empty()),
            (Cancel, orders && status.is_open() && final_version.is_none()),
            (DropAmendment, orders && caller.meets::<need::Review>() && status.is_open() && final_version.is_some()),
        ];
        let allowed = |(action, possible): (OrderAction, bool)| {
            (possible && (*status != Status::Cancelled || action == DeleteVcf)).then_some(action)
        };
        possible.into_iter().filter_map(allowed).collect()
    }
}

pub async fn details(lab: &Lab, permit: &Permit<need::SeeOrders>, order_id: &str) -> Result<OrderDetails> {
    let mut db = lab.db.acquire().await?;
    let order = find(&mut db, permit, order_id).await?;
    let mut sql = Sql::new(format!("SELECT {COLUMNS} {FROM} WHERE o.id = "));
    let mut row: OrderRow = sql.push_bind(&order.id).build_query_as().fetch_one(&mut *db).await?;
    row.redact_for(permit);
    audit::entry(permit, Action::OrderViewed).order(&order).record_view(&mut db).await?;
    let mut details = OrderDetails {
        row,
        kind: products::get(&mut db, &order.product).await?.kind,
        specimen: samples::get(&mut db, &order.sample_id).await?.into(),
        scores: references::of_order(&mut db, &order.id).await?.into_iter().map(|score| score.name).collect(),
        lifted_holds: holds::lifted(&mut db, permit, &order).await?,
        genotypes: genotype_sets::attempts(&mut db, permit, &order).await?,
        reports: reports::versions(&mut db, permit, &order).await?,
        clinical: order.clinical,
        physician: order.physician,
        indication: order.indication,
        actions: Vec::new(),
    };
    details.actions =
        details.possible_actions(permit, genotype_sets::active(&mut db, &order.sample_id).await?.is_some());
    Ok(details)
}
