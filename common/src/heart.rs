//! Risk of cardiovascular disease from clinical inputs: the models, their categories and their results.

mod inputs;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::inputs::{
    CholesterolUnit, HEART_FAILURE_BMI, HeartFactors, HeartInputs, Measure, OutOfRange, Race, THIRTY_YEARS_BEFORE_AGE,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum HeartModel {
    /// The Pooled Cohort Equations of 2013.
    #[default]
    Pce,
    /// The Pooled Cohort Equations as Yadlowsky and others revised them in 2018.
    Pce2018,
    /// The equations that the American Heart Association published in 2023 under its trademark PREVENT.
    #[serde(alias = "prevent")]
    Aha2023,
}

impl HeartModel {
    /// As an English sentence names it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pce => "the PCE",
            Self::Pce2018 => "the revised PCE",
            Self::Aha2023 => "the 2023 AHA model",
        }
    }

    /// The categories of ten-year atherosclerotic risk, lowest first. The models' figures differ too much to share any.
    pub fn scale(self) -> Vec<CategoryStep> {
        use RiskCategory::{Borderline, Elevated, High, Intermediate, Low, NotElevated};
        let steps: &[_] = match self {
            // The 2018 ACC/AHA cholesterol guideline.
            Self::Pce => &[(Low, 0.0), (Borderline, 0.05), (Intermediate, 0.075), (High, 0.2)],
            // No guideline adopted the revision. This is the threshold by which its paper classifies people.
            Self::Pce2018 => &[(NotElevated, 0.0), (Elevated, 0.075)],
            // The 2026 ACC/AHA dyslipidemia guideline.
            Self::Aha2023 => &[(Low, 0.0), (Borderline, 0.03), (Intermediate, 0.05), (High, 0.1)],
        };
        steps.iter().map(|&(category, from)| CategoryStep { category, from }).collect()
    }

    pub fn category(self, risk: f64) -> RiskCategory {
        self.scale().iter().rfind(|step| risk >= step.from).map_or(RiskCategory::Low, |step| step.category)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum RiskCategory {
    Low,
    Borderline,
    Intermediate,
    High,
    /// The lower of the revised PCE's two.
    NotElevated,
    /// The upper of the revised PCE's two.
    Elevated,
}

impl RiskCategory {
    /// It is the highest of its model's.
    pub fn is_top(self) -> bool {
        matches!(self, Self::High | Self::Elevated)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CategoryStep {
    pub category: RiskCategory,
    /// The risk that it starts at, as a fraction.
    pub from: f64,
}

/// Which optional inputs a set of the 2023 AHA equations takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum AhaVariant {
    Base,
    Uacr,
    Hba1c,
    Sdi,
    /// All three, with a term for each one that is missing.
    Full,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum HeartOutcome {
    /// Atherosclerotic disease or heart failure.
    Cvd,
    /// Coronary heart disease or stroke.
    Ascvd,
    HeartFailure,
    /// A heart attack, or death from coronary disease.
    Coronary,
    Stroke,
}

impl HeartOutcome {
    pub const ALL: [Self; 5] = [Self::Cvd, Self::Ascvd, Self::HeartFailure, Self::Coronary, Self::Stroke];
}

/// One outcome's risks by the clinical inputs alone, as fractions. Heart failure has none without a BMI in range.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OutcomeRisk {
    pub outcome: HeartOutcome,
    pub ten_years: Option<f64>,
    /// Absent from the age of 60.
    pub thirty_years: Option<f64>,
}

/// Risks as fractions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HeartRisk {
    /// Of atherosclerotic cardiovascular disease within ten years, by the model alone.
    pub risk: f64,
    /// The category of `risk`.
    pub category: RiskCategory,
    /// The same with a coronary polygenic score.
    pub combined_risk: Option<f64>,
    pub combined_category: Option<RiskCategory>,
    /// The model's own categories.
    pub scale: Vec<CategoryStep>,
    /// Only the 2023 AHA model has variants.
    pub variant: Option<AhaVariant>,
    /// Empty unless the model has several outcomes.
    pub outcomes: Vec<OutcomeRisk>,
}

/// The heart part of an order's result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HeartResult {
    pub inputs: HeartInputs,
    /// Absent when an input is out of range, as after a birth date was corrected.
    pub estimate: Option<HeartRisk>,
    /// The JSON names of the inputs that are out of range.
    pub out_of_range: Vec<String>,
    /// The score behind the combined risk.
    pub combined_with: Option<String>,
}
