use aps_lab::{
    Lab,
    access::need,
    patients::{self, Patient},
    platform::paging::Paging,
};
use axum::extract::State;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;

use crate::http::{
    extract::Query,
    guard::{Allowed, route},
    page::Rows,
    problem::Result,
};

pub(super) fn routes() -> OpenApiRouter<Lab> {
    route![search_patient_info]
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PatientSearch {
    /// Words of the name, in any case and with or without accents, or a patient's id.
    search: Option<String>,
}

/// Find patients.
#[utoipa::path(get, path = "/searchPatientInfo", params(PatientSearch, Paging),
    responses((status = OK, description = "A page of patients", body = [Patient])))]
async fn search_patient_info(
    Allowed(permit): Allowed<need::FindPatients>,
    State(lab): State<Lab>,
    Query(query): Query<PatientSearch>,
    Query(paging): Query<Paging>,
) -> Result<Rows<Patient>> {
    Ok(Rows(patients::search(&lab, &permit, query.search.as_deref(), paging).await?))
}
