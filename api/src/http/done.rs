use axum::response::{IntoResponse, Response};

/// The answer of a call that has nothing to tell but its success: `true`.
#[derive(utoipa::IntoResponses)]
#[response(status = OK, description = "Done", content_type = "application/json")]
pub(crate) struct Done(bool);

impl From<()> for Done {
    fn from((): ()) -> Self {
        Self(true)
    }
}

impl IntoResponse for Done {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}
