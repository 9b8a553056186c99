//! What may be said of one score. Every wording starts from here, so that none can say more than another.

use aps_common::{
    Sex,
    absolute_risk::{AbsoluteRisk, NoAbsoluteRisk},
    ancestry::AncestryDoubt,
    report::{AnalysedScore, Report},
};

use crate::{
    guidance,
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
    /// The patient cannot be compared with the ancestry panel, so even the sum would mislead.
    Unplaced(AncestryDoubt),
    /// The score holds only for this sex, and the patient is of the other.
    OnlyFor(Sex),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    High,
    /// The absolute risk reaches its cut-off, though the percentile does not.
    HighRisk,
    BelowCutOff,
    NoCutOff,
    /// There is a cut-off for the absolute risk, and no absolute risk.
    Untested,
    /// The percentile has no cut-off, and the breast models give and classify the risk.
    InBreastResult,
}

impl Outcome {
    pub(super) fn tone(self) -> Tone {
        match self {
            Self::Ranked { call: Call::High | Call::HighRisk, .. } => Tone::High,
            Self::Ranked { call: Call::Untested, .. } => Tone::Caution,
            Self::Ranked { .. } => Tone::Neutral,
            Self::SumOnly(_) | Self::Refused | Self::Unplaced(_) | Self::OnlyFor(_) => Tone::Caution,
        }
    }

    pub(super) fn verdict(self, locale: Locale) -> &'static str {
        match self {
            Self::Ranked { call: Call::High, .. } => locale.pick("High", "Elevato"),
            Self::Ranked { call: Call::HighRisk, .. } => locale.pick("High risk", "Rischio elevato"),
            Self::Ranked { call: Call::Untested, .. } => locale.pick("Not classified", "Non classificato"),
            Self::Ranked { call: Call::InBreastResult, .. } => {
                locale.pick("See the breast cancer risk", "Vedere il rischio mammario")
            }
            Self::Ranked { call: Call::BelowCutOff, .. } => locale.pick("Below the cut-off", "Sotto la soglia"),
            Self::Ranked { call: Call::NoCutOff, .. } => locale.pick("No cut-off set", "Soglia non definita"),
            Self::SumOnly(_) => locale.pick("Not assessed: sum only", "Non valutato: solo somma"),
            Self::Refused | Self::Unplaced(_) => {
                locale.pick("Not assessed: no result", "Non valutato: nessun risultato")
            }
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
        let doubt = report.analysis.ancestry.as_ref().and_then(|ancestry| ancestry.doubt);
        let outcome = match (other_sex, sum, doubt, result.percentile) {
            (Some(only), ..) => Outcome::OnlyFor(only),
            (None, None, ..) => Outcome::Refused,
            (None, Some(_), Some(doubt), _) => Outcome::Unplaced(doubt),
            (None, Some(sum), None, None) => Outcome::SumOnly(sum),
            (None, Some(_), None, Some(percentile)) => Outcome::Ranked { percentile, call: call(analysed, percentile) },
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
        self.analysed.guidance.as_ref()?.high_percentile
    }

    /// For the risk to age 80, as a fraction.
    pub(super) fn risk_cut_off(&self) -> Option<f64> {
        self.analysed.guidance.as_ref()?.high_risk
    }

    pub(super) fn absolute_risk(&self) -> Option<&'a AbsoluteRisk> {
        self.analysed.absolute_risk.as_ref().filter(|_| self.is_ranked())
    }

    pub(super) fn advice(&self, locale: Locale) -> Option<String> {
        let guidance = self.analysed.guidance.as_ref().filter(|_| self.is_ranked())?;
        guidance::advice(guidance, self.analysed.high, locale)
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

fn call(score: &AnalysedScore, percentile: f64) -> Call {
    let guidance = score.guidance.as_ref();
    let by_percentile = guidance.and_then(|guidance| guidance.high_percentile).map(|cut_off| percentile >= cut_off);
    let risk = score.absolute_risk.as_ref().map(|risk| risk.lifetime.risk);
    let by_risk = guidance.and_then(|guidance| guidance.high_risk).map(|cut_off| Some(risk? >= cut_off));
    match (by_percentile, by_risk) {
        (Some(true), _) => Call::High,
        (_, Some(Some(true))) => Call::HighRisk,
        (_, Some(None)) => Call::Untested,
        (None, None) if score.no_absolute_risk == Some(NoAbsoluteRisk::InBreastResult) => Call::InBreastResult,
        (None, None) => Call::NoCutOff,
        (Some(false), _) | (None, Some(Some(false))) => Call::BelowCutOff,
    }
}

pub(super) fn is_known(sex: Sex) -> bool {
    sex != Sex::Unknown
}

pub(super) fn unadjusted(locale: Locale) -> &'static str {
    locale.pick("not ancestry-adjusted", "senza correzione per ascendenza")
}
