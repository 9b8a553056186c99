//! Request bodies: inflated when they really are gzip, and limited after that.

use std::io;

use async_compression::tokio::bufread::GzipDecoder;
use axum::{
    body::Body,
    extract::Request,
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures::{TryStreamExt, future::Either, stream};
use http_body_util::{LengthLimitError, Limited};
use tokio::io::AsyncReadExt;
use tokio_util::io::{ReaderStream, StreamReader};

use super::problem::Problem;

pub(crate) const MAX_REQUEST_BYTES: usize = 1_000_000_000;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const BUFFER: usize = 64 * 1024;

pub(crate) async fn inflate_and_limit(request: Request, next: Next) -> Response {
    // A transfer's bytes are the file's own, gzip or not, and its declared length is their limit.
    if request.headers().contains_key("upload-offset") && request.uri().path().starts_with("/tus/") {
        return next.run(request).await;
    }
    let (parts, mut body) = request.into_parts();
    let length = parts.headers.get(header::CONTENT_LENGTH).and_then(|value| value.to_str().ok()?.parse::<u64>().ok());
    if length.is_some_and(|length| length > MAX_REQUEST_BYTES as u64) {
        return too_large(MAX_REQUEST_BYTES).into_response();
    }
    if parts.headers.get(header::CONTENT_ENCODING).is_some_and(|value| value.as_bytes().eq_ignore_ascii_case(b"gzip")) {
        body = inflate_if_gzip(body);
    }
    next.run(Request::from_parts(parts, Body::new(Limited::new(body, MAX_REQUEST_BYTES)))).await
}

/// Clients mark plain bodies as gzip too, so the bytes decide. Nothing is read until a handler asks.
fn inflate_if_gzip(body: Body) -> Body {
    let opened = async {
        let mut rest = StreamReader::new(body.into_data_stream().map_err(io::Error::other));
        let mut start = Vec::new();
        (&mut rest).take(GZIP_MAGIC.len() as u64).read_to_end(&mut start).await?;
        let is_gzip = start == GZIP_MAGIC;
        let whole = AsyncReadExt::chain(io::Cursor::new(start), rest);
        if !is_gzip {
            return io::Result::Ok(Either::Left(ReaderStream::with_capacity(whole, BUFFER)));
        }
        let mut decoder = GzipDecoder::new(whole);
        decoder.multiple_members(true);
        Ok(Either::Right(ReaderStream::with_capacity(decoder, BUFFER)))
    };
    Body::from_stream(stream::once(opened).try_flatten())
}

pub(crate) fn too_large(limit: usize) -> Problem {
    Problem::new(StatusCode::PAYLOAD_TOO_LARGE, format!("The request is larger than the limit of {limit} bytes."))
}

/// The answer to a body that could not be read to its end.
pub(crate) fn unreadable(error: &(dyn std::error::Error + 'static), limit: Option<usize>) -> Problem {
    if std::iter::successors(Some(error), |error| error.source()).any(|cause| cause.is::<LengthLimitError>()) {
        return too_large(limit.unwrap_or(MAX_REQUEST_BYTES));
    }
    Problem::new(StatusCode::BAD_REQUEST, format!("The request was cut short or is damaged ({error}). Send it again."))
}
