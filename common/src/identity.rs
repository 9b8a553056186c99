//! Whether genotypes are those of the person on the order.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Sex;

/// Below this many shared common SNPs, two samples are not compared.
pub const MIN_SHARED_SNPS: u32 = 1000;

/// What one genotype set tells of who it came from.
#[derive(Debug, Clone, PartialEq)]
pub struct Identity {
    /// Unknown when the set has too little on X and Y, or they disagree.
    pub sex: Sex,
    /// Opaque, versioned and small. It identifies a person, so erasure removes it.
    pub fingerprint: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Comparison {
    pub verdict: Verdict,
    pub shared_snps: u32,
    /// The share of those at which the genotypes agree.
    pub concordance: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = IdentityVerdict)]
pub enum Verdict {
    /// One person, or identical twins.
    Same,
    Different,
    NotAssessed,
}
