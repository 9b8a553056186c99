//! A woman's own risk factors.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// An absent value is unknown, which is not the same as no. Her cancers and gene tests are in the pedigree.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct BreastFactors {
    pub gail_group: Option<GailGroup>,
    /// CanRisk's `group;background`, in the terms of the UK's census.
    pub ethnicity: Option<String>,
    pub ashkenazi: Option<bool>,
    pub menarche_age: Option<u32>,
    /// She has given birth. Present whenever `births` or `firstBirthAge` is.
    pub parous: Option<bool>,
    pub births: Option<u32>,
    pub first_birth_age: Option<u32>,
    pub contraceptives: Option<HormoneUse>,
    pub contraceptive_years: Option<f64>,
    pub menopause: Option<Menopause>,
    pub menopause_age: Option<u32>,
    /// Hormone replacement therapy.
    pub hrt: Option<HormoneUse>,
    pub hrt_kind: Option<HrtKind>,
    pub hrt_years: Option<f64>,
    pub hrt_years_intended: Option<f64>,
    /// Since she stopped. An IBIS file says only that it is five or more, which is kept as 5.
    pub hrt_years_since: Option<f64>,
    pub height_cm: Option<f64>,
    pub weight_kg: Option<f64>,
    /// As stated; otherwise it follows from height and weight.
    pub bmi: Option<f64>,
    /// A day.
    pub alcohol_grams: Option<f64>,
    /// Of the breast.
    pub biopsies: Option<u32>,
    /// She has had a biopsy, and its result is not known.
    pub biopsy_result_unknown: Option<bool>,
    /// Without atypia.
    pub hyperplasia: Option<bool>,
    pub atypical_hyperplasia: Option<bool>,
    /// Lobular carcinoma in situ.
    pub lcis: Option<bool>,
    /// Ductal carcinoma in situ.
    pub dcis: Option<bool>,
    pub chest_radiotherapy: Option<bool>,
    pub density: Option<Density>,
    pub tubal_ligation: Option<bool>,
    pub endometriosis: Option<bool>,
}

/// The groups that the Gail model has rates for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum GailGroup {
    White,
    Black,
    HispanicUsBorn,
    HispanicForeignBorn,
    Chinese,
    Japanese,
    Filipino,
    Hawaiian,
    OtherPacific,
    OtherAsian,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum HormoneUse {
    Never,
    Former,
    Current,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum HrtKind {
    OestrogenOnly,
    /// IBIS and CanRisk files have one code for this and for an unknown kind.
    Combined,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Menopause {
    Pre,
    Peri,
    Post,
}

/// Mammographic density.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Density {
    pub method: DensityMethod,
    /// 1 to 4 for BI-RADS a to d; otherwise a percentage.
    pub value: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum DensityMethod {
    Birads,
    Volpara,
    Stratus,
    /// A visual analogue scale.
    Visual,
}

/// A factor by its name in JSON, and what is wrong with it.
pub type FactorFault = (&'static str, String);

impl BreastFactors {
    pub fn body_mass_index(&self) -> Option<f64> {
        self.bmi.or_else(|| self.measured_bmi())
    }

    fn measured_bmi(&self) -> Option<f64> {
        Some(self.weight_kg? / (self.height_cm? / 100.0).powi(2))
    }

    /// Fills in what follows from the other answers.
    pub fn completed(mut self) -> Self {
        self.ethnicity = self.ethnicity.map(|text| super::census_ethnicity(&text).unwrap_or(text));
        self.gail_group = self.gail_group.or_else(|| GailGroup::of_census(self.ethnicity.as_deref()?));
        self.parous = self.parous.or(self.births.map(|births| births > 0)).or(self.first_birth_age.map(|_| true));
        self.births = self.births.or((self.parous == Some(false)).then_some(0));
        self.menopause = self.menopause.or(self.menopause_age.map(|_| Menopause::Post));
        self
    }

    /// Values that nobody has, which are mostly in another unit, and answers that contradict each other or her age.
    pub fn faults(&self, age: Option<u32>) -> Vec<FactorFault> {
        let mut faults = self.out_of_range();
        let ages = [
            ("menarcheAge", "menarche", self.menarche_age),
            ("firstBirthAge", "the first birth", self.first_birth_age),
            ("menopauseAge", "menopause", self.menopause_age),
        ];
        for (field, event, then) in ages {
            if let Some((then, age)) = then.zip(age).filter(|(then, age)| then > age) {
                faults.push((field, format!("The age at {event}, {then}, is above the patient's age, {age}.")));
            } else if then.zip(self.menarche_age).is_some_and(|(then, menarche)| then < menarche) {
                faults.push((field, format!("The age at {event} is below the age at menarche.")));
            }
        }
        let is_positive = |years: Option<f64>| years.is_some_and(|years| years > 0.0);
        let findings = [self.biopsy_result_unknown, self.hyperplasia, self.atypical_hyperplasia];
        let contradictions = [
            (
                "births",
                self.births.zip(self.parous).is_some_and(|(births, parous)| (births > 0) != parous),
                "The number of births contradicts whether she has given birth.",
            ),
            (
                "firstBirthAge",
                self.first_birth_age.is_some() && self.parous == Some(false),
                "There is an age at first birth, but no birth.",
            ),
            (
                "menopauseAge",
                self.menopause_age.is_some() && matches!(self.menopause, Some(Menopause::Pre | Menopause::Peri)),
                "There is an age at menopause, but she is not past it.",
            ),
            (
                "contraceptiveYears",
                is_positive(self.contraceptive_years) && matches!(self.contraceptives, None | Some(HormoneUse::Never)),
                "There are years of contraceptives. Say whether their use is former or current.",
            ),
            (
                "hrt",
                (self.hrt_kind.is_some() || is_positive(self.hrt_years))
                    && matches!(self.hrt, None | Some(HormoneUse::Never)),
                "There is a kind or a length of HRT. Say whether its use is former or current.",
            ),
            (
                "hrtYearsSince",
                is_positive(self.hrt_years_since) && self.hrt != Some(HormoneUse::Former),
                "Years since HRT are for former use only.",
            ),
            (
                "biopsies",
                self.biopsies == Some(0) && findings.contains(&Some(true)),
                "There is a finding from a biopsy, but no biopsy.",
            ),
            (
                "bmi",
                self.bmi.zip(self.measured_bmi()).is_some_and(|(stated, measured)| (stated - measured).abs() > 1.0),
                "The BMI does not fit the height and weight.",
            ),
        ];
        faults.extend(contradictions.into_iter().filter(|found| found.1).map(|(field, _, text)| (field, text.into())));
        faults
    }

    fn out_of_range(&self) -> Vec<FactorFault> {
        let whole = |value: Option<u32>| value.map(f64::from);
        let highest_density = |density: Density| if density.method == DensityMethod::Birads { 4.0 } else { 100.0 };
        let ranges = [
            ("menarcheAge", "The age at menarche", whole(self.menarche_age), 6.0, 30.0),
            ("births", "The number of births", whole(self.births), 0.0, 25.0),
            ("firstBirthAge", "The age at first birth", whole(self.first_birth_age), 10.0, 65.0),
            ("contraceptiveYears", "The years of contraceptives", self.contraceptive_years, 0.0, 60.0),
            ("menopauseAge", "The age at menopause", whole(self.menopause_age), 15.0, 70.0),
            ("hrtYears", "The years of HRT", self.hrt_years, 0.0, 60.0),
            ("hrtYearsIntended", "The intended years of HRT", self.hrt_years_intended, 0.0, 60.0),
            ("hrtYearsSince", "The years since HRT", self.hrt_years_since, 0.0, 70.0),
            ("heightCm", "The height in centimetres", self.height_cm, 100.0, 230.0),
            ("weightKg", "The weight in kilograms", self.weight_kg, 20.0, 350.0),
            ("bmi", "The BMI", self.bmi, 10.0, 100.0),
            ("alcoholGrams", "The grams of alcohol a day", self.alcohol_grams, 0.0, 600.0),
            ("biopsies", "The number of biopsies", whole(self.biopsies), 0.0, 30.0),
            ("density", "The density", self.density.map(|it| it.value), 0.0, self.density.map_or(0.0, highest_density)),
        ];
        let outside = ranges.into_iter().filter_map(|(field, label, value, lowest, highest)| {
            let value = value.filter(|value| !(lowest..=highest).contains(value))?;
            Some((field, format!("{label} must be from {lowest} to {highest}, not {value}.")))
        });
        let mut faults: Vec<_> = outside.collect();
        if let Some(Density { method: DensityMethod::Birads, value }) = self.density
            && (value.fract() != 0.0 || value == 0.0)
        {
            faults.push(("density", "A BI-RADS density is a, b, c or d, or 1 to 4.".into()));
        }
        if self.ethnicity.as_deref().is_some_and(|text| super::census_ethnicity(text).is_none()) {
            let message = "This is not one of CanRisk's ethnicities. Write the census group and background, such as \
                           White;Irish.";
            faults.push(("ethnicity", message.into()));
        }
        faults
    }
}
