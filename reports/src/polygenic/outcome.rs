//! What may be said of one score. Every wording starts from here, so that none can say more than another.

use aps_common::{
    Sex,
    report::{AnalysedScore, Report},
};

use crate::{
    locale::{Locale, present},
    parts::Tone,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Ranked {
        percentile: f64,
        call: Call,
    },
    /// There is no population to compare the sum with.
    SumOnly(f64),
    Refused,
    /// The score holds only for this sex, and the patient is of the other.
    OnlyFor(Sex),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    High,
    BelowCutOff,
    NoCutOff,
}

impl Outcome {
    pub(super) fn tone(self) -> Tone {
        match self {
            Self::Ranked { call: Call::High, .. } => Tone::High,
            Self::Ranked { .. } => Tone::Neutral,
            Self::SumOnly(_) | Self::Refused | Self::OnlyFor(_) => Tone::Caution,
        }
    }

    pub(super) fn verdict(self, locale: Locale) -> &'static str {
        match self {
            Self::Ranked { call: Call::High, .. } => locale.pick("High", "Elevato"),
            Self::Ranked { call: Call::BelowCutOff, .. } => locale.pick("Below the cut-off", "Sotto la soglia"),
            Self::Ranked { call: Call::NoCutOff, .. } => locale.pick("No cut-off set", "Soglia non definita"),
            Self::SumOnly(_) => locale.pick("Not assessed: sum only", "Non valutato: solo somma"),
            Self::Refused => locale.pick("Not assessed: no result", "Non valutato: nessun risultato"),
            Self::OnlyFor(_) => locale.pick("Not assessed: does not apply", "Non valutato: non applicabile"),
        }
    }
}

#[derive(Debug)]
pub(super) struct Score<'a> {
    pub(super) analysed: &'a AnalysedScore,
    pub(super) outcome: Outcome,
}

impl<'a> Score<'a> {
    pub(super) fn new(analysed: &'a AnalysedScore, report: &Report) -> Self {
        let AnalysedScore { result, meaning, .. } = analysed;
        let other_sex =
            meaning.sex.filter(|&only| is_known(only) && is_known(report.patient.sex) && only != report.patient.sex);
        let sum = result.sum.filter(|_| result.refusal.is_none());
        let outcome = match (other_sex, sum, result.percentile) {
            (Some(only), ..) => Outcome::OnlyFor(only),
            (None, None, _) => Outcome::Refused,
            (None, Some(sum), None) => Outcome::SumOnly(sum),
            (None, Some(_), Some(percentile)) => {
                let call = match meaning.high_percentile {
                    Some(cut_off) if percentile >= cut_off => Call::High,
                    Some(_) => Call::BelowCutOff,
                    None => Call::NoCutOff,
                };
                Outcome::Ranked { percentile, call }
            }
        };
        Self { analysed, outcome }
    }

    pub(super) fn is_ranked(&self) -> bool {
        matches!(self.outcome, Outcome::Ranked { .. })
    }

    pub(super) fn is_unadjusted(&self) -> bool {
        self.is_ranked() && !self.analysed.result.ancestry_adjusted
    }

    pub(super) fn name(&self) -> &'a str {
        &self.analysed.result.score
    }

    pub(super) fn cut_off(&self) -> Option<f64> {
        self.analysed.meaning.high_percentile
    }

    /// The lab's name for the condition, else the file's, else the score's own name.
    pub(super) fn condition(&self, locale: Locale) -> &'a str {
        let AnalysedScore { meaning, info, .. } = self.analysed;
        [locale.pick(&meaning.condition_en, &meaning.condition_it), &meaning.condition_en, &info.trait_name]
            .into_iter()
            .find_map(|name| present(name.as_deref()))
            .unwrap_or(self.name())
    }

    /// The condition with the score's name, since two scores may be for one condition.
    pub(super) fn subject(&self, locale: Locale) -> String {
        match (self.condition(locale), self.name()) {
            (condition, name) if condition == name => name.to_owned(),
            (condition, name) => format!("{condition} ({name})"),
        }
    }

    /// "97.3 (not ancestry-adjusted)".
    pub(super) fn percentile(&self, locale: Locale) -> Option<String> {
        let Outcome::Ranked { percentile, .. } = self.outcome else { return None };
        let percentile = locale.tenths(percentile, self.cut_off().as_slice());
        Some(if self.is_unadjusted() { format!("{percentile} ({})", unadjusted(locale)) } else { percentile })
    }
}

pub(super) fn is_known(sex: Sex) -> bool {
    sex != Sex::Unknown
}

pub(super) fn unadjusted(locale: Locale) -> &'static str {
    locale.pick("not ancestry-adjusted", "senza correzione per ascendenza")
}
