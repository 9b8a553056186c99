//! Every result in one table, for a report whose results run past its first page.

use aps_common::heart::HeartResult;

use super::{Findings, absolute, heart, outcome::Outcome};
use crate::{
    breast,
    locale::{Locale, say},
    parts::{Row, Table},
};

/// How many plain results the first page shows in full. One with a risk curve or further outcomes counts twice.
const FIRST_PAGE: usize = 2;

pub(super) fn table(findings: &Findings, locale: Locale) -> Option<Table> {
    let analysis = &findings.report.analysis;
    let scores = findings.scores.iter().map(|score| 1 + usize::from(score.absolute_risk().is_some()));
    let has_outcomes = |heart: &HeartResult| heart.estimate.as_ref().is_some_and(|risk| !risk.outcomes.is_empty());
    let heart = analysis.heart.iter().map(|heart| 1 + usize::from(has_outcomes(heart)));
    if scores.chain(heart).chain(findings.breast.map(|_| FIRST_PAGE)).sum::<usize>() <= FIRST_PAGE {
        return None;
    }
    let none = || say!(locale, "none", "nessuno");
    let scores = findings.scores.iter().map(|score| {
        let mut value = score.percentile(locale).map_or_else(none, |percentile| format!("Percentile {percentile}"));
        if let Some(risk) = score.absolute_risk() {
            let (age, [own, average]) = (risk.lifetime.age, absolute::in_100(score, &risk.lifetime, locale));
            value += &say!(
                locale,
                "\n{own} by age {age} (population: {average})",
                "\n{own} entro gli {age} anni (popolazione: {average})",
            );
        }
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
    rows.splice(..0, findings.breast.map(|result| breast::row(result, locale)));
    Some(Table { columns: locale.pick(vec!["Test", "Value", "Result"], vec!["Esame", "Valore", "Esito"]), rows })
}
