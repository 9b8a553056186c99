//! What the licensed models answered.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::BreastModel;

/// What became of the model that was ordered. Reasons are in English.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "state", rename_all = "camelCase")]
pub enum Licensed {
    Ran {
        result: LicensedResult,
    },
    /// The lab has no connector for it, and has imported no output.
    NotConfigured,
    /// Its output was imported, but the inputs or the polygenic score have changed since.
    Outdated,
    /// The model does not take this person or these inputs.
    Refused {
        reason: String,
    },
    /// The connector gave no usable answer.
    Failed {
        reason: String,
    },
}

/// The figures of IBIS or CanRisk, as fractions and otherwise unchanged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LicensedResult {
    pub model: BreastModel,
    pub source: LicensedSource,
    /// As the output states it; that of IBIS does not.
    pub version: Option<String>,
    /// The country whose incidence CanRisk used.
    pub rates: Option<String>,
    /// From the patient's age, shortest span first. Never empty.
    pub risks: Vec<LicensedRisk>,
    /// CanRisk's spans that do not start at the patient's age: 20 to 80, and 40 to 50.
    pub fixed_spans: Vec<LicensedRisk>,
    /// She has had one breast cancer, and the risks are those of a second, in the other breast.
    pub contralateral: bool,
    pub carriers: Vec<CarrierProbability>,
    pub prs: PrsUse,
    pub left_out: Vec<LeftOutInput>,
    /// In the program's own words.
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum LicensedSource {
    Connector,
    /// Someone ran the order's export through the program, and uploaded its output.
    Imported,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LicensedRisk {
    pub from_age: u32,
    /// Absent where IBIS says "lifetime" and no age.
    pub to_age: Option<u32>,
    pub risk: f64,
    pub population: Option<f64>,
}

/// That the patient carries a pathogenic variant.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CarrierProbability {
    pub gene: String,
    pub probability: f64,
}

/// Whether the order's polygenic score went into the model, or why not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum PrsUse {
    Included,
    /// The order has no breast cancer score with a z.
    NoScore,
    /// IBIS needs the score's effect, and none is cited.
    NoEffect,
    /// CanRisk needs the score's alpha, and none is cited for this patient's group.
    NoAlpha,
    /// It was sent, but the answer does not say that it was used.
    Unconfirmed,
}

/// Something that the order records and that the model was not told, for want of a place in its format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum LeftOutInput {
    /// Relatives with a cancer or a gene test who are too distant for IBIS, or lack an age or a birth year for CanRisk.
    Relatives,
    /// Tests of genes other than BRCA1 and BRCA2, or a negative test of only one of the two.
    GeneTests,
    /// Prostate and pancreatic cancers.
    OtherCancers,
    /// Density by a method that the model does not take.
    Density,
    /// Hyperplasia, or carcinoma in situ.
    BreastDisease,
    ChestRadiotherapy,
    /// Former HRT, when it is not known how long ago it ended.
    Hrt,
}

/// The root of the share of CanRisk's polygenic variance that a score explains.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CitedAlpha {
    /// The ancestry panel's group that it holds for; absent if it is for everyone.
    pub group: Option<String>,
    pub alpha: f64,
    pub citation: String,
}
