//! The science: files in, results out.

mod bcf;
mod bgzf;
mod chromosome;
mod error;
pub mod genotype_set;
pub mod heart;
pub mod identity;
mod input;
pub mod normal;
pub mod order_table;
mod progress;
pub mod score;
pub mod synthetic;
pub mod table;
#[cfg(test)]
mod testing;
mod text;
pub mod vcf;

pub use error::{Error, Result};
pub use input::{FileKind, Input};
pub use progress::Progress;
