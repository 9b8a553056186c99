//! What administrators look after.

mod catalogue;
mod installs;
mod lab;
mod oversight;
mod people;

use aps_lab::Lab;
use utoipa_axum::router::OpenApiRouter;

pub(super) fn routes() -> OpenApiRouter<Lab> {
    catalogue::routes()
        .merge(installs::routes())
        .merge(lab::routes())
        .merge(oversight::routes())
        .merge(people::routes())
}
