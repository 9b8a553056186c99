//! The product's thresholds and advice. They are the laboratory's, and every sentence says so.

use aps_common::{absolute_risk::FINAL_AGE, guidance::Guidance};

use crate::{
    locale::{Locale, present, say},
    rounding::percent,
};

/// What the lab calls high, and on whose authority. None where it has set no threshold.
pub(crate) fn thresholds(guidance: &Guidance, locale: Locale) -> Option<String> {
    let by_percentile = guidance.high_percentile.map(|from| {
        let from = locale.number(from);
        say!(locale, "from percentile {from}", "dal percentile {from}")
    });
    let by_risk = guidance.high_risk.map(|from| {
        let from = locale.number(percent(from));
        say!(
            locale,
            "from a risk of {from} in 100 by age {FINAL_AGE}",
            "da un rischio di {from} su 100 entro gli {FINAL_AGE} anni"
        )
    });
    let either = by_percentile.into_iter().chain(by_risk).reduce(|a, b| say!(locale, "{a}, or {b}", "{a} o {b}"))?;
    let source = present(guidance.source.as_deref())
        .map(|source| say!(locale, " (source: {source})", " (fonte: {source})"))
        .unwrap_or_default();
    Some(say!(
        locale,
        "The laboratory calls a result high {either}{source}.",
        "Il laboratorio considera elevato un risultato {either}{source}.",
    ))
}

/// None while it is not known whether the result is high.
pub(crate) fn advice(guidance: &Guidance, high: Option<bool>, locale: Locale) -> Option<String> {
    let advice = present(Some(guidance.advice(high)?.text(locale.0)))?;
    Some(say!(locale, "The laboratory's advice: {advice}", "Indicazioni del laboratorio: {advice}"))
}
