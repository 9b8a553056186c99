//! Every result in one table, for a report whose results run past its first page.

use super::{Findings, heart, outcome::Outcome};
use crate::{
    locale::{Locale, say},
    parts::{Row, Table},
};

/// The most results that the first page shows in full.
const FIRST_PAGE: usize = 2;

pub(super) fn table(findings: &Findings, locale: Locale) -> Option<Table> {
    if findings.scores.len() + usize::from(findings.report.analysis.heart.is_some()) <= FIRST_PAGE {
        return None;
    }
    let none = || say!(locale, "none", "nessuno");
    let scores = findings.scores.iter().map(|score| {
        let value = score.percentile(locale).map_or_else(none, |percentile| format!("Percentile {percentile}"));
        Row {
            cells: vec![score.subject(locale), value, score.outcome.verdict(locale).into()],
            tone: score.outcome.tone(),
        }
    });
    let risks = findings.risks.iter().map(|risk| {
        let subject = format!("{}: {}", heart::heading(locale), risk.basis(locale));
        Row { cells: vec![subject, risk.in_full(locale), heart::verdict(&[*risk], locale)], tone: risk.tone() }
    });
    let no_risk = findings.lacks_heart_risk().then(|| Row {
        cells: vec![heart::heading(locale).into(), none(), Outcome::Refused.verdict(locale).into()],
        tone: Outcome::Refused.tone(),
    });
    let mut rows: Vec<_> = scores.chain(risks).chain(no_risk).collect();
    rows.sort_by_key(|row| row.tone);
    Some(Table { columns: locale.pick(vec!["Test", "Value", "Result"], vec!["Esame", "Valore", "Esito"]), rows })
}
