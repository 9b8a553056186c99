//! All that an order holds for the breast models.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use super::BreastFactors;
use crate::{Sex, pedigree::Pedigree, report::AnalysedScore};

/// The licensed models that can be ordered. APS computes neither.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString)]
#[serde(rename_all = "camelCase")]
pub enum BreastModel {
    #[strum(to_string = "Tyrer-Cuzick", serialize = "tyrerCuzick")]
    TyrerCuzick,
    #[strum(to_string = "CanRisk", serialize = "canRisk")]
    CanRisk,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct BreastInputs {
    /// The one that was ordered.
    pub model: BreastModel,
    pub factors: BreastFactors,
    /// Its target is the patient. With nobody else in it, the family history is unknown.
    pub pedigree: Pedigree,
}

/// An order's inputs, with all else that a licensed model is told.
#[derive(Debug, Clone, PartialEq)]
pub struct BreastCase {
    pub order_id: String,
    pub inputs: BreastInputs,
    pub sex: Sex,
    pub birth_year: u32,
    /// At ordering.
    pub age: u32,
    /// The order's breast cancer score, once it has been computed.
    pub prs: Option<AnalysedScore>,
}

impl BreastInputs {
    /// See [`BreastFactors::completed`].
    pub fn completed(self) -> Self {
        Self { factors: self.factors.completed(), ..self }
    }

    /// Why the pedigree's target cannot be this patient: the field of the patient's record, and a sentence.
    ///
    /// `ages` are those that the patient may have had when the inputs were taken. They decide where no birth year does.
    pub fn contradiction(
        &self,
        sex: Sex,
        birth_year: u32,
        ages: RangeInclusive<u32>,
    ) -> Option<(&'static str, String)> {
        let target = self.pedigree.target()?;
        let is_near = |age: u32| (ages.start().saturating_sub(1)..=ages.end().saturating_add(1)).contains(&age);
        let (field, stated, recorded) = match (target.birth_year, target.age) {
            _ if target.sex != sex => ("sex", format!("is {}", target.sex), format!("the sex as {sex}")),
            (Some(year), _) if year != birth_year => {
                ("dateOfBirth", format!("was born in {year}"), format!("the birth year as {birth_year}"))
            }
            (None, Some(age)) if !is_near(age) => {
                ("dateOfBirth", format!("is {age} years old"), format!("the age as {}", ages.start()))
            }
            _ => return None,
        };
        Some((field, format!("These inputs are of someone who {stated}, but the patient's record gives {recorded}.")))
    }
}
