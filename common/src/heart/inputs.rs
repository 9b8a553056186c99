//! What the heart models take, and the values that each holds for.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::HeartModel;
use crate::Sex;

/// mmol/L of cholesterol in one mg/dL.
const MMOL_PER_MG_DL: f64 = 0.02586;

/// Only the heart failure equations read the BMI, so a value outside this costs that outcome alone.
pub const HEART_FAILURE_BMI: RangeInclusive<f64> = 18.5..=39.9;

/// Thirty-year risks are for ages 30 to 59.
pub const THIRTY_YEARS_BEFORE_AGE: f64 = 60.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HeartInputs {
    #[serde(default)]
    pub model: HeartModel,
    pub sex: Sex,
    pub age: f64,
    #[serde(flatten)]
    pub factors: HeartFactors,
}

/// What a clinic measures and asks. Both PCE need `race`; the 2023 AHA model needs `statin` and `egfr` instead.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HeartFactors {
    pub race: Option<Race>,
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
    pub statin: Option<bool>,
    /// In mL/min/1.73 m².
    pub egfr: Option<f64>,
    /// In kg/m².
    pub bmi: Option<f64>,
    /// Urine albumin to creatinine, in mg/g.
    pub uacr: Option<f64>,
    /// In percent.
    pub hba1c: Option<f64>,
    /// The decile of the US Social Deprivation Index, 1 to 10.
    pub sdi_decile: Option<f64>,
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

    pub fn to_mmol_per_l(self, value: f64) -> f64 {
        match self {
            Self::MgPerDl => value * MMOL_PER_MG_DL,
            Self::MmolPerL => value,
        }
    }

    /// `valid` is in mg/dL. In the other unit it is shown rounded inwards, so that its ends are valid too.
    fn measure(self, field: &'static str, name: &'static str, value: f64, valid: RangeInclusive<f64>) -> Measure {
        let measure = Measure::new(field, name, self.to_mg_per_dl(value), "mg/dL", valid);
        let hundredths = |end: &f64| end * MMOL_PER_MG_DL * 100.0;
        match self {
            Self::MgPerDl => measure,
            Self::MmolPerL => {
                let (low, high) = (hundredths(measure.valid.start()).ceil(), hundredths(measure.valid.end()).floor());
                Measure { value, unit: "mmol/L", valid: low / 100.0..=high / 100.0, ..measure }
            }
        }
    }
}

/// A number that a model reads, beside the values that the model holds for.
#[derive(Debug, Clone, PartialEq)]
pub struct Measure {
    /// The input's name in JSON.
    pub field: &'static str,
    name: &'static str,
    pub value: f64,
    pub unit: &'static str,
    pub valid: RangeInclusive<f64>,
    pub is_valid: bool,
}

impl Measure {
    fn new(
        field: &'static str,
        name: &'static str,
        value: f64,
        unit: &'static str,
        valid: RangeInclusive<f64>,
    ) -> Self {
        Self { field, name, value, unit, is_valid: valid.contains(&value), valid }
    }
}

/// An input that is missing, or that the equations do not hold for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OutOfRange {
    /// The input's name in JSON.
    pub field: &'static str,
    pub message: String,
}

impl OutOfRange {
    pub(crate) fn missing(field: &'static str, name: &str, model: HeartModel) -> Self {
        Self { field, message: format!("{name} is missing, and {} needs it.", model.name()) }
    }
}

impl HeartInputs {
    /// Without whatever the model does not read, so that no result seems to rest on it.
    pub fn new(model: HeartModel, sex: Sex, age: f64, mut factors: HeartFactors) -> Self {
        let HeartFactors { race, statin, egfr, bmi, uacr, hba1c, sdi_decile, .. } = &mut factors;
        if model == HeartModel::Aha2023 {
            *race = None;
        } else {
            (*statin, *egfr, *bmi, *uacr, *hba1c, *sdi_decile) = (None, None, None, None, None, None);
        }
        Self { model, sex, age, factors }
    }

    /// The numbers that were given. The ranges are those that the R package preventr documents.
    pub fn measures(&self) -> Vec<Measure> {
        let factors = &self.factors;
        let (youngest, highest_systolic) =
            if self.model == HeartModel::Aha2023 { (30.0, 180.0) } else { (40.0, 200.0) };
        let given = |field, name, value: Option<f64>, unit, valid| Some(Measure::new(field, name, value?, unit, valid));
        let decile = given("sdiDecile", "The deprivation decile", factors.sdi_decile, "", 1.0..=10.0);
        [
            given("age", "Age", Some(self.age), "years", youngest..=79.0),
            Some(factors.unit.measure(
                "totalCholesterol",
                "Total cholesterol",
                factors.total_cholesterol,
                130.0..=320.0,
            )),
            Some(factors.unit.measure("hdl", "HDL cholesterol", factors.hdl, 20.0..=100.0)),
            given("systolic", "Systolic pressure", Some(factors.systolic), "mmHg", 90.0..=highest_systolic),
            given("egfr", "eGFR", factors.egfr, "mL/min/1.73 m²", 15.0..=140.0),
            given("uacr", "UACR", factors.uacr, "mg/g", 0.1..=25_000.0),
            given("hba1c", "HbA1c", factors.hba1c, "%", 4.5..=15.0),
            decile.map(|decile| Measure { is_valid: decile.is_valid && decile.value.fract() == 0.0, ..decile }),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// Every input that the model lacks, or that lies outside what it was fitted on.
    pub fn out_of_range(&self) -> Vec<OutOfRange> {
        let Self { model, factors, .. } = self;
        let is_aha = *model == HeartModel::Aha2023;
        let needed = [
            ("sex", "The sex at birth (female or male)", self.sex == Sex::Unknown),
            ("race", "Race", !is_aha && factors.race.is_none()),
            ("statin", "Statin treatment", is_aha && factors.statin.is_none()),
            ("egfr", "eGFR", is_aha && factors.egfr.is_none()),
        ];
        let missing = needed.into_iter().filter(|(.., is_missing)| *is_missing);
        let missing = missing.map(|(field, name, _)| OutOfRange::missing(field, name, *model));
        let outside = self.measures().into_iter().filter(|measure| !measure.is_valid).map(|measure| {
            let Measure { field, name, value, unit, valid, .. } = measure;
            let range = format!("{} to {} {unit}", valid.start(), valid.end());
            let range = if unit.is_empty() { format!("the whole numbers {}", range.trim_end()) } else { range };
            OutOfRange { field, message: format!("{name} is {value}, and {} holds only for {range}.", model.name()) }
        });
        let no_bmi = factors.bmi.filter(|bmi| !(8.0..=150.0).contains(bmi));
        let no_bmi = no_bmi.map(|bmi| OutOfRange { field: "bmi", message: format!("{bmi} is not a BMI in kg/m².") });
        missing.chain(outside).chain(no_bmi).collect()
    }
}
