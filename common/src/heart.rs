//! Ten-year risk of atherosclerotic cardiovascular disease: inputs and result.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Sex;

/// mmol/L of cholesterol in one mg/dL.
const MMOL_PER_MG_DL: f64 = 0.02586;

/// The ages that the Pooled Cohort Equations hold for.
pub const PCE_AGES: RangeInclusive<f64> = 40.0..=79.0;

/// What a clinic measures and asks for the Pooled Cohort Equations.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HeartFactors {
    pub race: Race,
    pub total_cholesterol: f64,
    pub hdl: f64,
    /// Of both cholesterol values.
    #[serde(default)]
    pub unit: CholesterolUnit,
    /// Systolic blood pressure in mmHg.
    pub systolic: f64,
    /// Treated for high blood pressure.
    pub treated: bool,
    pub smoker: bool,
    pub diabetes: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PceInputs {
    pub sex: Sex,
    pub age: f64,
    #[serde(flatten)]
    pub factors: HeartFactors,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Race {
    White,
    Black,
    /// Takes the equations for white people, with a caveat.
    Other,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub enum CholesterolUnit {
    #[default]
    #[serde(rename = "mg/dL")]
    MgPerDl,
    #[serde(rename = "mmol/L")]
    MmolPerL,
}

impl CholesterolUnit {
    pub fn to_mg_per_dl(self, value: f64) -> f64 {
        match self {
            Self::MgPerDl => value,
            Self::MmolPerL => value / MMOL_PER_MG_DL,
        }
    }

    /// A range in mg/dL as this unit shows it, rounded inwards so that its ends are valid too.
    fn describe(self, range: &RangeInclusive<f64>) -> String {
        let (low, high) = (range.start(), range.end());
        match self {
            Self::MgPerDl => format!("{low} to {high} mg/dL"),
            Self::MmolPerL => {
                let hundredths = MMOL_PER_MG_DL * 100.0;
                format!("{:.2} to {:.2} mmol/L", (low * hundredths).ceil() / 100.0, (high * hundredths).floor() / 100.0)
            }
        }
    }
}

/// An input that the equations do not hold for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OutOfRange {
    /// The input's name in JSON.
    pub field: &'static str,
    pub message: String,
}

impl PceInputs {
    /// Every input that lies outside what the equations were fitted on.
    pub fn out_of_range(&self) -> Vec<OutOfRange> {
        let HeartFactors { total_cholesterol, hdl, unit, systolic, .. } = self.factors;
        let mut found = Vec::new();
        if self.sex == Sex::Unknown {
            found.push(OutOfRange { field: "sex", message: "The PCE needs the sex at birth: female or male.".into() });
        }
        let mut refuse = |field, name: &str, value: f64, valid: String| {
            found
                .push(OutOfRange { field, message: format!("{name} is {value}, and the PCE holds only for {valid}.") });
        };
        if !PCE_AGES.contains(&self.age) {
            refuse("age", "Age", self.age, format!("{} to {} years", PCE_AGES.start(), PCE_AGES.end()));
        }
        for (field, name, value, range) in [
            ("totalCholesterol", "Total cholesterol", total_cholesterol, 130.0..=320.0),
            ("hdl", "HDL cholesterol", hdl, 20.0..=100.0),
        ] {
            if !range.contains(&unit.to_mg_per_dl(value)) {
                refuse(field, name, value, unit.describe(&range));
            }
        }
        if !(90.0..=200.0).contains(&systolic) {
            refuse("systolic", "Systolic pressure", systolic, "90 to 200 mmHg".into());
        }
        found
    }
}

/// The categories that go with the PCE: under 5%, under 7.5%, under 20%, and the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum RiskCategory {
    Low,
    Borderline,
    Intermediate,
    High,
}

/// Ten-year risks, as fractions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HeartRisk {
    /// By the PCE alone.
    pub risk: f64,
    /// The category of `risk`.
    pub category: RiskCategory,
    /// By the PCE and a coronary polygenic score.
    pub combined_risk: Option<f64>,
    pub combined_category: Option<RiskCategory>,
}

/// The heart part of an order's result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HeartResult {
    pub inputs: PceInputs,
    /// Absent when an input is out of range, as after a birth date was corrected.
    pub estimate: Option<HeartRisk>,
    /// The JSON names of the inputs that are out of range.
    pub out_of_range: Vec<String>,
    /// The score behind the combined risk.
    pub combined_with: Option<String>,
}
