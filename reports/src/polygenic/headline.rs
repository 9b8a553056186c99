//! The one line that a physician may read in place of the report.
//!
//! It gives the breast models, then what is high, then what is missing or in doubt, then the rest. A low or
//! below-cut-off result appears only when everything was assessed and classified.

use aps_common::{absolute_risk::FINAL_AGE, heart::RiskCategory};

use super::{
    Findings,
    heart::{self, TenYearRisk},
    heart_models,
    outcome::{self, Call, Score},
};
use crate::{
    breast,
    locale::{Locale, one_line, say},
};

/// Conditions are named while their list is this short, and counted otherwise.
const MAX_NAMES: usize = 60;

pub(super) fn headline(findings: &Findings, locale: Locale) -> String {
    let may_reassure = findings.is_whole() && findings.called(Call::NoCutOff).is_empty();
    // The higher of the two, so that a favourable score never hides the model's own verdict.
    let risk = findings.risks.iter().max_by(|a, b| a.percent.total_cmp(&b.percent));
    let risk_in = |wanted: &[RiskCategory]| {
        risk.filter(|risk| wanted.contains(&risk.category)).map(|risk| heart_risk(risk, findings, locale))
    };
    let parts = [
        high_scores(findings, locale),
        high_risks(findings, locale),
        risk_in(&[RiskCategory::High, RiskCategory::Elevated]),
        gaps(findings, locale),
        untested(findings, locale),
        doubts(findings, locale),
        risk_in(&[RiskCategory::Intermediate, RiskCategory::Borderline]),
        unclassified(findings, locale),
        below_cut_off(findings, locale).filter(|_| may_reassure),
        risk_in(&[RiskCategory::Low, RiskCategory::NotElevated]).filter(|_| may_reassure && !findings.is_actionable()),
    ];
    let breast = findings.breast.into_iter().flat_map(|result| breast::headline(result, locale));
    breast.chain(parts.into_iter().flatten()).collect::<Vec<_>>().join(". ")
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

fn high_risks(findings: &Findings, locale: Locale) -> Option<String> {
    let high = findings.called(Call::HighRisk);
    let names = names(&high, findings, locale);
    (!high.is_empty()).then(|| {
        say!(locale, "High risk by age {FINAL_AGE}: {names}", "Rischio elevato entro gli {FINAL_AGE} anni: {names}")
    })
}

fn untested(findings: &Findings, locale: Locale) -> Option<String> {
    let scores = findings.called(Call::Untested);
    let names = names(&scores, findings, locale);
    (!scores.is_empty()).then(|| {
        say!(
            locale,
            "Not classified, no absolute risk: {names}",
            "Non classificato, manca il rischio assoluto: {names}"
        )
    })
}

fn heart_risk(risk: &TenYearRisk, findings: &Findings, locale: Locale) -> String {
    let (category, people) = (heart::category(risk.category, locale), risk.in_100(locale));
    let model = heart_models::short_name(risk.model);
    let basis = match (findings.risks.len(), risk.combined) {
        (1, _) => format!(", {model}"),
        (_, false) => say!(locale, ", {model} alone", ", solo {model}"),
        (_, true) => say!(locale, ", {model} with score", ", {model} con punteggio"),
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
    let breast =
        findings.lacks_breast_risk().then(|| say!(locale, "breast cancer risk", "rischio di tumore della mammella"));
    let missing = scores.into_iter().chain(heart).chain(breast).collect::<Vec<_>>().join(", ");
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
    if scores.iter().any(|score| score.is_unadjusted()) {
        names = format!("{names} ({})", outcome::unadjusted(locale));
    }
    Some(say!(locale, "Polygenic score below the cut-off: {names}", "Punteggio poligenico sotto la soglia: {names}",))
}
