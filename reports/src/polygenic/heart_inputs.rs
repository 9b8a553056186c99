//! The clinical inputs of the PCE, and which of them the equations do not hold for.

use aps_common::heart::{CholesterolUnit, HeartResult, PCE_AGES, Race};

use crate::{
    frame,
    locale::{Locale, say},
    parts::{Fact, Section},
};

struct Input {
    label: &'static str,
    value: String,
    /// What the equations hold for, where the value is outside it.
    outside: Option<String>,
}

pub(super) fn section(heart: &HeartResult, locale: Locale) -> Section<Vec<Fact>> {
    let facts = inputs(heart, locale).into_iter().map(|Input { label, value, outside }| match outside {
        Some(_) => Fact::new(label, say!(locale, "{value} (out of range)", "{value} (fuori intervallo)")).flagged(true),
        None => Fact::new(label, value),
    });
    Section { heading: locale.pick("Clinical inputs", "Dati clinici"), content: facts.collect() }
}

/// Why there is no estimate.
pub(super) fn refusal(heart: &HeartResult, locale: Locale) -> String {
    let causes = inputs(heart, locale).into_iter().filter_map(|Input { label, value, outside }| {
        outside
            .map(|valid| say!(locale, " {label}: {value} (valid: {valid}).", " {label}: {value} (validità: {valid})."))
    });
    let causes: String = causes.collect();
    if causes.is_empty() {
        return say!(locale, "The risk was not computed.", "Il rischio non è stato calcolato.");
    }
    say!(
        locale,
        "The Pooled Cohort Equations (PCE) do not hold for these inputs.{causes}",
        "Le Pooled Cohort Equations (PCE) non sono applicabili a questi dati.{causes}",
    )
}

fn inputs(heart: &HeartResult, locale: Locale) -> Vec<Input> {
    let factors = &heart.inputs.factors;
    let out_of_range = heart.inputs.out_of_range();
    let is_outside = |field: &str| out_of_range.iter().any(|input| input.field == field);
    let measure = |field, label, value: f64, unit: &str, [low, high]: [f64; 2]| {
        let (low, high) = (locale.number(low), locale.number(high));
        let outside = is_outside(field).then(|| say!(locale, "{low} to {high} {unit}", "da {low} a {high} {unit}"));
        // Rounding could carry a refused value back into its range.
        let value = if outside.is_some() { locale.number(value) } else { locale.significant(value) };
        Input { label, value: format!("{value} {unit}"), outside }
    };
    let answer = |label, value: &str| Input { label, value: value.into(), outside: None };
    let (unit, total_range, hdl_range) = match factors.unit {
        CholesterolUnit::MgPerDl => ("mg/dL", [130.0, 320.0], [20.0, 100.0]),
        CholesterolUnit::MmolPerL => ("mmol/L", [3.37, 8.27], [0.52, 2.58]),
    };
    let race = match factors.race {
        Race::White => locale.pick("white", "bianca"),
        Race::Black => locale.pick("black", "nera"),
        Race::Other => locale.pick("other", "altra"),
    };
    let (ages, years) = ([*PCE_AGES.start(), *PCE_AGES.end()], locale.pick("years", "anni"));
    let total = locale.pick("Total cholesterol", "Colesterolo totale");
    let systolic = locale.pick("Systolic pressure", "Pressione sistolica");
    vec![
        measure("age", locale.pick("Age", "Età"), heart.inputs.age, years, ages),
        Input {
            outside: is_outside("sex").then(|| say!(locale, "female or male", "femminile o maschile")),
            ..answer(locale.pick("Sex at birth", "Sesso alla nascita"), frame::sex(heart.inputs.sex, locale))
        },
        answer(locale.pick("Race", "Etnia"), race),
        measure("totalCholesterol", total, factors.total_cholesterol, unit, total_range),
        measure("hdl", locale.pick("HDL cholesterol", "Colesterolo HDL"), factors.hdl, unit, hdl_range),
        measure("systolic", systolic, factors.systolic, "mmHg", [90.0, 200.0]),
        answer(locale.pick("Treated for hypertension", "Terapia antipertensiva"), locale.yes_no(factors.treated)),
        answer(locale.pick("Smoker", "Fumo"), locale.yes_no(factors.smoker)),
        answer(locale.pick("Diabetes", "Diabete"), locale.yes_no(factors.diabetes)),
    ]
}
