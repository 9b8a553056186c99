use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Sex,
    heart::{CholesterolUnit, HeartFactors, PceInputs, Race},
};

/// What the clinic measured and asked. The PCE's inputs come all together or not at all; age and sex are the patient's.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
// A misspelt input must not be dropped in silence.
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Clinical {
    pub race: Option<Race>,
    pub total_cholesterol: Option<f64>,
    pub hdl: Option<f64>,
    /// Of both cholesterol values; mg/dL unless given.
    pub unit: Option<CholesterolUnit>,
    /// Systolic blood pressure in mmHg.
    pub systolic: Option<f64>,
    /// Treated for high blood pressure.
    pub treated: Option<bool>,
    pub smoker: Option<bool>,
    pub diabetes: Option<bool>,
    /// Kept with the order; no model reads it.
    pub weight_kg: Option<f64>,
}

impl Clinical {
    pub fn pce_inputs(&self, sex: Sex, age: u32) -> Option<PceInputs> {
        let factors = HeartFactors {
            race: self.race?,
            total_cholesterol: self.total_cholesterol?,
            hdl: self.hdl?,
            unit: self.unit.unwrap_or_default(),
            systolic: self.systolic?,
            treated: self.treated?,
            smoker: self.smoker?,
            diabetes: self.diabetes?,
        };
        Some(PceInputs { sex, age: age.into(), factors })
    }
}
