//! What a product calls a high risk, and what it advises. APS supplies neither.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Language;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Guidance {
    /// A score's name, or a condition's code for every score of that condition.
    pub subject: String,
    /// The percentile from which a result is called high.
    pub high_percentile: Option<f64>,
    /// The risk from now to age 80, as a fraction, from which a result is called high.
    pub high_risk: Option<f64>,
    /// Where the thresholds come from.
    pub source: Option<String>,
    pub advice_if_high: Option<Advice>,
    pub advice_otherwise: Option<Advice>,
}

/// The lab's own words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Advice {
    pub en: String,
    pub it: String,
}

impl Advice {
    pub fn text(&self, language: Language) -> &str {
        match language {
            Language::En => &self.en,
            Language::It => &self.it,
        }
    }
}

impl Guidance {
    /// The entry for this score by name, or else for its condition.
    pub fn find<'a>(all: &'a [Self], score: Option<&str>, condition: Option<&str>) -> Option<&'a Self> {
        let about = |subject: &str| all.iter().find(|entry| entry.subject.eq_ignore_ascii_case(subject));
        score.and_then(about).or_else(|| condition.and_then(about))
    }

    /// High as soon as one threshold is met; not high only when every threshold could be tested.
    pub fn is_high(&self, percentile: Option<f64>, risk: Option<f64>) -> Option<bool> {
        let tests = [(self.high_percentile, percentile), (self.high_risk, risk)];
        let met: Vec<Option<bool>> =
            tests.into_iter().filter_map(|(limit, value)| limit.map(|limit| Some(value? >= limit))).collect();
        if met.contains(&Some(true)) { Some(true) } else { (!met.is_empty() && !met.contains(&None)).then_some(false) }
    }

    /// None while it is not known whether the result is high.
    pub fn advice(&self, high: Option<bool>) -> Option<&Advice> {
        if high? { self.advice_if_high.as_ref() } else { self.advice_otherwise.as_ref() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threshold_that_cannot_be_tested_never_reads_as_not_high() {
        let both = Guidance { high_percentile: Some(95.0), high_risk: Some(0.25), ..Guidance::default() };
        assert_eq!(both.is_high(Some(95.0), None), Some(true));
        assert_eq!(both.is_high(Some(50.0), Some(0.25)), Some(true));
        assert_eq!(both.is_high(Some(50.0), Some(0.1)), Some(false));
        assert_eq!(both.is_high(Some(50.0), None), None);
        assert_eq!(Guidance::default().is_high(Some(99.9), Some(0.9)), None);
    }
}
