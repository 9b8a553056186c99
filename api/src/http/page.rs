use aps_lab::platform::paging::Page;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// A search's answer: an array, with the count of all pages in `X-Total-Count`.
pub(crate) struct Rows<T>(pub(crate) Page<T>);

impl<T: Serialize> IntoResponse for Rows<T> {
    fn into_response(self) -> Response {
        ([("x-total-count", self.0.total.to_string())], axum::Json(self.0.rows)).into_response()
    }
}
