//! The one line that a physician may read in place of the report.
//!
//! It gives what is high, then what is missing or in doubt, then the rest. A low or below-cut-off result
//! appears only when everything was assessed and classified.

use aps_common::heart::RiskCategory;

use super::{
    Findings,
    heart::{self, TenYearRisk},
    outcome::{self, Call, Score},
};
use crate::locale::{Locale, one_line, say};

/// Conditions are named while their list is this short, and counted otherwise.
const MAX_NAMES: usize = 60;

pub(super) fn headline(findings: &Findings, locale: Locale) -> String {
    let may_reassure = findings.is_whole() && findings.called(Call::NoCutOff).is_empty();
    // The higher of the two, so that a favourable score never hides the PCE's own verdict.
    let risk = findings.risks.iter().max_by(|a, b| a.percent.total_cmp(&b.percent));
    let risk_in = |wanted: &[RiskCategory]| {
        risk.filter(|risk| wanted.contains(&risk.category)).map(|risk| heart_risk(risk, findings, locale))
    };
    let parts = [
        high_scores(findings, locale),
        risk_in(&[RiskCategory::High]),
        gaps(findings, locale),
        doubts(findings, locale),
        risk_in(&[RiskCategory::Intermediate, RiskCategory::Borderline]),
        unclassified(findings, locale),
        below_cut_off(findings, locale).filter(|_| may_reassure),
        risk_in(&[RiskCategory::Low]).filter(|_| may_reassure && !findings.is_actionable()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(". ")
}

fn names(scores: &[&Score], findings: &Findings, locale: Locale) -> String {
    let names = scores.iter().map(|score| score.condition(locale)).collect::<Vec<_>>().join(", ");
    let (some, all) = (scores.len(), findings.scores.len());
    if some == 1 || names.chars().count() <= MAX_NAMES {
        one_line(&names, MAX_NAMES)
    } else {
        say!(locale, "{some} of {all} scores", "{some} punteggi su {all}")
    }
}

fn high_scores(findings: &Findings, locale: Locale) -> Option<String> {
    let high = findings.called(Call::High);
    let names = names(&high, findings, locale);
    (!high.is_empty()).then(|| say!(locale, "High polygenic score: {names}", "Punteggio poligenico elevato: {names}"))
}

fn heart_risk(risk: &TenYearRisk, findings: &Findings, locale: Locale) -> String {
    let (category, people) = (heart::category(risk.category, locale), risk.in_100(locale));
    let basis = match (findings.risks.len(), risk.combined) {
        (1, _) => "",
        (_, false) => locale.pick(", PCE alone", ", solo PCE"),
        (_, true) => locale.pick(", PCE with score", ", PCE con punteggio"),
    };
    say!(
        locale,
        "Ten-year cardiovascular risk: {category} ({people}{basis})",
        "Rischio cardiovascolare a 10 anni: {category} ({people}{basis})",
    )
}

fn gaps(findings: &Findings, locale: Locale) -> Option<String> {
    let unassessed = findings.unassessed();
    let scores = (!unassessed.is_empty()).then(|| names(&unassessed, findings, locale));
    let heart = findings.lacks_heart_risk().then(|| say!(locale, "cardiovascular risk", "rischio cardiovascolare"));
    let missing = scores.into_iter().chain(heart).collect::<Vec<_>>().join(", ");
    match (findings.is_empty(), missing.is_empty()) {
        (true, true) => {
            Some(say!(locale, "No result: nothing was assessed", "Nessun risultato: nulla è stato valutato"))
        }
        (true, false) => {
            Some(say!(locale, "No result. Not assessed: {missing}", "Nessun risultato. Non valutato: {missing}"))
        }
        (false, false) => {
            Some(say!(locale, "Incomplete. Not assessed: {missing}", "Incompleto. Non valutato: {missing}"))
        }
        (false, true) => None,
    }
}

fn doubts(findings: &Findings, locale: Locale) -> Option<String> {
    let doubts = findings.doubts.iter().map(|doubt| doubt.brief(locale)).collect::<Vec<_>>().join(", ");
    (!doubts.is_empty()).then(|| say!(locale, "Caution: {doubts}", "Attenzione: {doubts}"))
}

fn unclassified(findings: &Findings, locale: Locale) -> Option<String> {
    let scores = findings.called(Call::NoCutOff);
    let names = names(&scores, findings, locale);
    let percentile = match (scores.as_slice(), findings.scores.len()) {
        ([], _) => return None,
        ([only], 1) => format!(", percentile {}", only.percentile(locale)?),
        _ => String::new(),
    };
    Some(say!(
        locale,
        "Not classified, no cut-off set: {names}{percentile}",
        "Non classificato, soglia non definita: {names}{percentile}",
    ))
}

fn below_cut_off(findings: &Findings, locale: Locale) -> Option<String> {
    let scores = findings.called(Call::BelowCutOff);
    if scores.is_empty() || findings.is_actionable() {
        return None;
    }
    let mut names = names(&scores, findings, locale);
    if findings.has_unadjusted_percentile() {
        names = format!("{names} ({})", outcome::unadjusted(locale));
    }
    Some(say!(locale, "Polygenic score below the cut-off: {names}", "Punteggio poligenico sotto la soglia: {names}",))
}
