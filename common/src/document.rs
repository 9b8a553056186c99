//! A report as files.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use crate::Language;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[cfg_attr(feature = "sqlx", derive(sqlx::Type), sqlx(type_name = "text", rename_all = "lowercase"))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum DocumentFormat {
    #[default]
    Pdf,
    Json,
}

#[derive(Debug, Clone)]
pub struct Document {
    pub language: Language,
    pub format: DocumentFormat,
    pub bytes: Vec<u8>,
}

/// A report's result in one line, for lists.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Headline {
    pub en: String,
    pub it: String,
    /// The result may call for a change in care.
    pub actionable: bool,
    /// Everything that was ordered has a result, and nothing casts doubt on it.
    pub complete: bool,
}

/// A report in every language and format.
#[derive(Debug, Clone)]
pub struct Rendering {
    pub headline: Headline,
    pub documents: Vec<Document>,
}
