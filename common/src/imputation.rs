//! Imputation: its references, and what an analysis records of it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Build, reference::ReferenceUse};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImputationPanelInfo {
    pub build: Build,
    /// The fewest people in any of its files.
    pub people: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct GeneticMapInfo {
    pub build: Build,
    pub chromosomes: Vec<String>,
}

/// What a product does when a score needs more sites than were typed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(feature = "sqlx", derive(sqlx::Type), sqlx(type_name = "text", rename_all = "camelCase"))]
#[serde(rename_all = "camelCase")]
pub enum ImputationMode {
    /// The samples of one upload together: far cheaper, but a result depends a little on who else was there.
    #[default]
    Batch,
    Alone,
    Off,
}

/// How one person's genotypes were imputed. It goes into reports, so it names nobody.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Imputation {
    /// SHA-256 of the imputed genotype set.
    pub checksum: String,
    /// With its version: "Beagle 5.4 (22Jul22.46e)".
    pub program: String,
    pub seed: u32,
    /// Beagle's result depends on this, as on the seed.
    pub threads: u32,
    pub mode: ImputationMode,
    /// How many people were imputed together, this one included.
    pub members: u32,
    pub panel: ReferenceUse,
    pub map: ReferenceUse,
    /// The chain that lifted the typed sites to the panel's build.
    pub chain: Option<ReferenceUse>,
    pub sites: ImputationSites,
    /// Over the chromosomes that were imputed.
    pub quality: ImputationQuality,
    /// The chromosomes that were imputed.
    pub chromosomes: Vec<String>,
    /// Chromosomes with typed sites that were kept as they are.
    pub not_imputed: Vec<NotImputed>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImputationSites {
    /// Calls that were measured, and are kept.
    pub typed: u64,
    /// Those of them that the panel has too.
    pub in_panel: u64,
    /// Those of them that were turned to the panel's strand.
    pub flipped: u64,
    /// Measured calls left out: they do not lift, contradict a duplicate, or are A/T or C/G in a file of mixed strands.
    pub dropped: u64,
    pub imputed: u64,
    /// The panel's sites on imputed chromosomes that stay unmeasured, since too few typed sites lie near them.
    pub unsupported: u64,
}

/// How well this person's own typed sites came back when they were hidden from the program.
/// Unlike Beagle's DR2, which compares people, it holds for one person.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImputationQuality {
    pub hidden: u64,
    /// Hidden sites whose imputed genotype is the measured one.
    pub concordant: u64,
    /// Hidden sites that are heterozygous. Guessing the common allele gets none of these right.
    pub heterozygous: u64,
    pub heterozygous_concordant: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NotImputed {
    pub chromosome: String,
    pub reason: NotImputedReason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum NotImputedReason {
    /// X, Y and the mitochondrion are never imputed.
    NotAutosome,
    NotInPanel,
    NotInMap,
    TooFewTyped,
    /// Too many of its hidden sites came back wrong.
    LowQuality,
}
