//! Products and references.

use aps_common::score::{ScoreChoices, ScoreMeaning};
use aps_lab::{
    Error, Lab,
    access::need,
    products::{self, ProductSettings},
    references::{self, ScoreDetails, ScoreReference},
};
use aps_pipelines::{Input, score};
use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;

use crate::http::{
    done::Done,
    download::Binary,
    extract::Json,
    guard::{Allowed, route},
    multipart::Form,
    problem::{Problem, Result},
};

pub(super) fn routes() -> OpenApiRouter<Lab> {
    route![get_products, save_product, get_references, add_score_reference, delete_reference]
}

/// Every product, also those no longer offered.
#[utoipa::path(get, path = "/getProducts", responses((status = OK, description = "The products", body = [ProductSettings])))]
async fn get_products(
    Allowed(permit): Allowed<need::Administer>,
    State(lab): State<Lab>,
) -> Result<Json<Vec<ProductSettings>>> {
    Ok(Json(products::list(&lab, &permit).await?))
}

/// Add or change a product.
#[utoipa::path(post, path = "/saveProduct", request_body = ProductSettings, responses(Done))]
async fn save_product(
    Allowed(permit): Allowed<need::Administer>,
    State(lab): State<Lab>,
    Json(settings): Json<ProductSettings>,
) -> Result<Done> {
    Ok(products::save(&lab, &permit, &settings).await?.into())
}

/// Every version of every reference.
#[utoipa::path(get, path = "/getReferences", responses((status = OK, description = "The references", body = [ScoreReference])))]
async fn get_references(
    Allowed(permit): Allowed<need::Administer>,
    State(lab): State<Lab>,
) -> Result<Json<Vec<ScoreReference>>> {
    Ok(Json(references::list(&lab, &permit).await?))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes the form, which is read part by part")]
struct ScoreForm {
    /// A PGS Catalog scoring file, or a CanRisk .prs.
    file: Binary,
    /// A name that exists gets its next version.
    name: String,
    /// As JSON text.
    settings: Option<ScoreChoices>,
    /// As JSON text.
    meaning: Option<ScoreMeaning>,
}

/// Add a polygenic score from a file.
#[utoipa::path(post, path = "/addScoreReference", request_body(content = ScoreForm, content_type = "multipart/form-data"),
    responses((status = OK, description = "Added", body = ScoreReference)))]
async fn add_score_reference(
    Allowed(permit): Allowed<need::Administer>,
    State(lab): State<Lab>,
    form: Form,
) -> Result<Json<ScoreReference>> {
    let (name, file) = (form.required("name")?, form.file()?);
    let (choices, meaning): (ScoreChoices, _) = (form.json("settings")?, form.json("meaning")?);
    let folder = tempfile::tempdir().map_err(Error::from)?;
    let input = Input { path: lab.storage().fetch(file, folder.path()).await?, name: file.name.clone() };
    let label = name.clone();
    let (info, settings) =
        match tokio::task::spawn_blocking(move || score::vet(&input, &label, choices)).await.map_err(Error::from)? {
            Ok(vetted) => vetted,
            Err(error) if error.is_bad_input() => return Err(Problem::invalid("file", error.to_string())),
            Err(error) => return Err(Error::Unavailable(error.into()).into()),
        };
    Ok(Json(references::add_score(&lab, &permit, &name, file, &ScoreDetails { info, settings, meaning }).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ReferenceId {
    reference_id: String,
}

/// Delete a version that nothing has used.
#[utoipa::path(post, path = "/deleteReference", request_body = ReferenceId, responses(Done))]
async fn delete_reference(
    Allowed(permit): Allowed<need::Administer>,
    State(lab): State<Lab>,
    Json(reference): Json<ReferenceId>,
) -> Result<Done> {
    Ok(references::delete(&lab, &permit, &reference.reference_id).await?.into())
}
