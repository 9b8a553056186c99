//! The chance of developing a condition by a given age, allowing for death from other causes.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Sex;

/// The birthday up to which risks are given.
pub const FINAL_AGE: u32 = 80;

/// What an incidence table holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct IncidenceInfo {
    /// Whose rates they are; in a table of several countries, the one that was taken.
    pub population: String,
    pub citation: String,
    pub series: Vec<IncidenceSeries>,
}

/// The rates of one condition in one sex.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct IncidenceSeries {
    /// A code such as `breast_cancer`.
    pub condition: String,
    pub sex: Sex,
    pub first_age: u32,
    /// The last year of age that has a rate.
    pub last_age: u32,
}

impl IncidenceInfo {
    pub fn covers(&self, condition: &str, sex: Sex) -> bool {
        self.series.iter().any(|series| series.sex == sex && series.condition.eq_ignore_ascii_case(condition))
    }
}

/// For someone who is free of the condition at `from_age`. Risks are fractions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AbsoluteRisk {
    pub from_age: u32,
    /// From now to age 80.
    pub lifetime: RiskAtAge,
    /// Absent where the rates end within ten years.
    pub ten_years: Option<RiskAtAge>,
    /// Every birthday from now, where both risks are 0, to age 80.
    pub curve: Vec<RiskAtAge>,
    /// Whose rates were used.
    pub population: String,
    /// Where they were published.
    pub citation: String,
}

/// The risk from now until a birthday.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RiskAtAge {
    pub age: u32,
    pub risk: f64,
    /// The average of people of the same sex and age.
    pub population: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum NoAbsoluteRisk {
    /// The lab has added no incidence table.
    NoTable,
    /// The score has no condition code to find its rates by.
    NoCondition,
    /// The table has no rates for this condition in this sex.
    NoRates,
    SexUnknown,
    /// Younger than the table's first age.
    TooYoung,
    /// 80 or older.
    TooOld,
    /// The order says that the patient has, or has had, the condition.
    AlreadyDiagnosed,
    /// The breast models give it, since they know the patient's history and the score alone does not.
    InBreastResult,
    /// The z or the effect is no number that a risk can follow from.
    OutOfRange,
}
