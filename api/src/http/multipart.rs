//! Multipart forms. Files stream to storage as they arrive, and never pass through memory whole.

use std::{collections::HashMap, str::FromStr};

use aps_lab::{Lab, platform::files::StoredFile};
use axum::{
    extract::{FromRequest, Multipart, Request, multipart::MultipartError},
    http::StatusCode,
};
use futures::TryStreamExt;

use super::{
    body,
    problem::{Problem, Result},
};

const MAX_PARTS: usize = 5000;
const MAX_TEXT_BYTES: usize = 10_000;
const MAX_NAME_CHARS: usize = 255;

pub(crate) struct Form {
    texts: HashMap<String, String>,
    pub(crate) files: Vec<StoredFile>,
}

impl FromRequest<Lab> for Form {
    type Rejection = Problem;

    async fn from_request(request: Request, lab: &Lab) -> Result<Self> {
        let mut multipart = Multipart::from_request(request, lab)
            .await
            .map_err(|_| Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "Send this as multipart/form-data."))?;
        let mut form = Self { texts: HashMap::new(), files: Vec::new() };
        for _ in 0..=MAX_PARTS {
            let Some(mut part) = multipart.next_field().await.map_err(unreadable)? else { return Ok(form) };
            let name = part.name().unwrap_or_default().to_owned();
            if name == "file" || part.file_name().is_some() {
                let file_name = base_name(part.file_name().unwrap_or_default());
                form.files.push(lab.storage().put(&file_name, part.map_err(unreadable)).await?);
                continue;
            }
            let mut text = Vec::new();
            while let Some(bytes) = part.chunk().await.map_err(unreadable)? {
                text.extend_from_slice(&bytes);
                if text.len() > MAX_TEXT_BYTES {
                    return Err(Problem::invalid(&name, format!("{name} is longer than {MAX_TEXT_BYTES} bytes.")));
                }
            }
            form.texts.insert(name, String::from_utf8_lossy(&text).trim().to_owned());
        }
        Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, format!("The request has more than {MAX_PARTS} parts.")))
    }
}

impl Form {
    /// None when the field is absent or blank.
    pub(crate) fn field<T: FromStr<Err: ToString>>(&self, name: &str) -> Result<Option<T>> {
        let parsed = self.texts.get(name).filter(|text| !text.is_empty()).map(|text| text.parse::<T>()).transpose();
        parsed.map_err(|error| Problem::invalid(name, format!("{name} is not valid: {}.", error.to_string())))
    }
}

fn unreadable(error: MultipartError) -> Problem {
    match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => body::too_large(body::MAX_REQUEST_BYTES),
        _ => body::unreadable(&error, None),
    }
}

/// A sender's file name without its folders, fit to be shown.
pub(crate) fn base_name(given: &str) -> String {
    let name = given.rsplit(['/', '\\']).next().unwrap_or_default();
    let name: String = name.chars().filter(|c| !c.is_control()).take(MAX_NAME_CHARS).collect();
    if name.trim().is_empty() { "file".into() } else { name }
}
