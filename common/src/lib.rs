//! The vocabulary that every part of APS shares. No I/O happens here.

pub mod document;
pub mod genotypes;
pub mod heart;
pub mod report;
pub mod score;
pub mod text;
mod vocabulary;

pub use vocabulary::{Build, Language, Sex};

/// The program's version, as analyses record it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
