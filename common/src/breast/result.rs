//! An order's breast cancer risk: the ordered model's answer, the open models', and what those leave out.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{BreastInputs, GailGroup, Licensed, LicensedResult};
use crate::{
    absolute_risk::{AbsoluteRisk, NoAbsoluteRisk, RiskAtAge},
    guidance::Guidance,
    pedigree::Gene,
    report::AnalysedScore,
};

/// Women whose risk factors stand for a population's, in the iCARE-style model.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RiskPopulationInfo {
    pub citation: String,
    pub women_under_50: u32,
    pub women_from_50: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BreastResult {
    /// With the model that was ordered.
    pub inputs: BreastInputs,
    pub age: u32,
    pub score: Option<BreastScore>,
    /// What became of the model that was ordered.
    pub licensed: Licensed,
    /// Why the open models do not apply. When it is empty, Gail ran.
    pub exclusions: Vec<BreastExclusion>,
    pub gail: Option<GailResult>,
    /// Also absent with neither a score nor a risk population.
    pub icare: Option<IcareResult>,
    /// What the history holds that neither open model weighs, the gravest kind first.
    pub not_counted: Vec<NotCounted>,
    /// The figure that the thresholds were applied to: the ordered model's, or else the higher of the open ones.
    pub leading: Option<LeadingRisk>,
    /// The leading figure lacks something that raises risk, or the family history is unknown.
    pub may_understate: bool,
    pub guidance: Option<Guidance>,
    /// By the product's thresholds. Never false while the figure may understate the risk.
    pub high: Option<bool>,
}

impl BreastResult {
    /// The answer of the model that was ordered, if it ran.
    pub fn ordered_result(&self) -> Option<&LicensedResult> {
        match &self.licensed {
            Licensed::Ran { result } => Some(result),
            _ => None,
        }
    }
}

/// The order's polygenic score for breast cancer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BreastScore {
    pub name: String,
    pub z: f64,
    /// Absent where the lab has cited no effect; the open models cannot use the score then.
    pub ratio_per_sd: Option<f64>,
    pub ancestry_adjusted: bool,
}

impl BreastScore {
    /// None for a score without a z.
    pub fn of(score: &AnalysedScore) -> Option<Self> {
        Some(Self {
            name: score.result.score.clone(),
            z: score.result.z?,
            ratio_per_sd: score.effect.as_ref().map(|effect| effect.per_sd),
            ancestry_adjusted: score.result.ancestry_adjusted,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum BreastExclusion {
    /// She carries one in a breast cancer gene.
    PathogenicVariant,
    BreastCancer,
    /// Ductal or lobular carcinoma in situ.
    InSitu,
    ChestRadiotherapy,
    /// A man, or someone whose sex is not recorded.
    NotFemale,
    /// Under 20, or 80 and over.
    Age,
    /// The inputs contradict each other or the patient's record.
    Contradiction,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct GailResult {
    /// `other`, which has white women's rates, where none was given.
    pub group: GailGroup,
    pub risk: AbsoluteRisk,
    /// The two spans that the NCI's own calculator gives.
    pub five_years: RiskAtAge,
    pub to_90: RiskAtAge,
    /// Not given, and so taken at the model's reference level, which mostly lowers the figure.
    pub unknown: Vec<RiskFactor>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct IcareResult {
    /// Against the average woman of her age.
    pub relative_risk: f64,
    pub risk: Option<AbsoluteRisk>,
    pub no_absolute_risk: Option<NoAbsoluteRisk>,
    pub with_score: bool,
    /// The risk population's citation. Without one the score is all that the model uses.
    pub population: Option<String>,
    /// Given in whole or in part, and used.
    pub used: Vec<RiskFactor>,
    /// Not given, and averaged over the risk population.
    pub unknown: Vec<RiskFactor>,
    /// Given, but not used for want of a risk population.
    pub unused: Vec<RiskFactor>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = BreastRiskFactor)]
pub enum RiskFactor {
    /// Race or ethnic group.
    Group,
    /// Breast cancer in a mother, sister or daughter.
    FamilyHistory,
    Menarche,
    Births,
    FirstBirth,
    Contraceptives,
    Menopause,
    HormoneTherapy,
    Height,
    Bmi,
    Alcohol,
    BenignDisease,
    Biopsies,
    Atypia,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LeadingRisk {
    pub model: LeadingModel,
    /// From now to `toAge`.
    pub risk: f64,
    pub population: Option<f64>,
    /// Absent where IBIS says "lifetime" and no age.
    pub to_age: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum LeadingModel {
    Ordered,
    Icare,
    Gail,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NotCounted {
    pub kind: NotCountedKind,
    /// Blood relatives, nearest first, and perhaps the patient herself.
    pub people: Vec<Kin>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum NotCountedKind {
    PathogenicVariant,
    OvarianCancer,
    MaleBreastCancer,
    /// In a woman who is not her mother, sister or daughter, and so all of the father's side.
    DistantBreastCancer,
    /// In a mother, sister or daughter before 50: she is counted, her age is not.
    EarlyBreastCancer,
    BilateralBreastCancer,
    /// In two or more of mother, sisters and daughters: iCARE counts one, and Gail one or two.
    SeveralRelatives,
    PancreaticCancer,
    ProstateCancer,
    /// It names nobody.
    Ashkenazi,
    /// Her own mammographic density, unless it is BI-RADS a or b.
    Density,
}

/// A member of the pedigree, as related to the patient.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Kin {
    /// The pedigree has the sex.
    pub id: String,
    pub relation: Relation,
    /// Absent for those who are on both sides, and for parents.
    pub side: Option<FamilySide>,
    /// At the diagnosis in question.
    pub age: Option<u32>,
    /// With a pathogenic variant, where that is the finding.
    pub genes: Vec<Gene>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = KinRelation)]
pub enum Relation {
    Patient,
    Parent,
    Sibling,
    Child,
    HalfSibling,
    Grandparent,
    AuntOrUncle,
    NieceOrNephew,
    Grandchild,
    Cousin,
    /// Any other blood relative.
    Distant,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum FamilySide {
    Maternal,
    Paternal,
}
