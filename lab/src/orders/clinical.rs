use aps_common::{
    Sex,
    heart::{CholesterolUnit, HeartFactors, PceInputs, Race},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::error::Faults;

/// What the clinic measured and asked. Given in full, it adds the PCE to the report; age and sex are the patient's.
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
}

impl Clinical {
    pub(crate) fn pce_inputs(&self, sex: Sex, age: u32) -> Option<PceInputs> {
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

    pub(crate) fn check(&self, faults: &mut Faults, sex: Sex, age: u32) {
        let inputs = [
            ("race", "Race", self.race.is_some()),
            ("totalCholesterol", "Total cholesterol", self.total_cholesterol.is_some()),
            ("hdl", "HDL cholesterol", self.hdl.is_some()),
            ("systolic", "Systolic pressure", self.systolic.is_some()),
            ("treated", "Blood pressure treatment", self.treated.is_some()),
            ("smoker", "Smoking", self.smoker.is_some()),
            ("diabetes", "Diabetes", self.diabetes.is_some()),
        ];
        if inputs.iter().any(|(.., given)| *given) {
            for (field, label, _) in inputs.iter().filter(|(.., given)| !given) {
                faults.add(&format!("clinical.{field}"), format!("{label} is missing, and the PCE needs it."));
            }
        }
        for fault in self.pce_inputs(sex, age).iter().flat_map(PceInputs::out_of_range) {
            faults.add(&format!("clinical.{}", fault.field), fault.message);
        }
    }
}
