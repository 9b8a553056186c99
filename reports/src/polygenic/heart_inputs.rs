//! The clinical inputs of the heart model, and which of them the equations do not hold for.

use aps_common::{
    Sex,
    heart::{HeartResult, Measure, Race},
};

use super::heart_models;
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
    let model = heart_models::full_name(heart.inputs.model, locale);
    say!(
        locale,
        "The {model} do not hold for these inputs.{causes}",
        "Le {model} non sono applicabili a questi dati.{causes}"
    )
}

fn inputs(heart: &HeartResult, locale: Locale) -> Vec<Input> {
    let (factors, measures) = (&heart.inputs.factors, heart.inputs.measures());
    let measure = |field, en, it| {
        let measure = measures.iter().find(|measure| measure.field == field)?;
        Some(measured(locale.pick(en, it), measure, locale))
    };
    let text = |en, it, value: &str| Input { label: locale.pick(en, it), value: value.into(), outside: None };
    let answer = |en, it, value: bool| Some(text(en, it, locale.yes_no(value)));
    let race = factors.race.map(|race| match race {
        Race::White => locale.pick("white", "bianca"),
        Race::Black => locale.pick("black", "nera"),
        Race::Other => locale.pick("other", "altra"),
    });
    let sex = Input {
        outside: (heart.inputs.sex == Sex::Unknown).then(|| say!(locale, "female or male", "femminile o maschile")),
        ..text("Sex at birth", "Sesso alla nascita", frame::sex(heart.inputs.sex, locale))
    };
    let inputs = [
        measure("age", "Age", "Età"),
        Some(sex),
        race.map(|race| text("Race", "Etnia", race)),
        measure("totalCholesterol", "Total cholesterol", "Colesterolo totale"),
        measure("hdl", "HDL cholesterol", "Colesterolo HDL"),
        measure("systolic", "Systolic pressure", "Pressione sistolica"),
        answer("Treated for hypertension", "Terapia antipertensiva", factors.treated),
        answer("Smoker", "Fumo", factors.smoker),
        answer("Diabetes", "Diabete", factors.diabetes),
        factors.statin.and_then(|statin| answer("On a statin", "Terapia con statina", statin)),
        measure("egfr", "eGFR", "eGFR"),
        factors.bmi.map(|bmi| text("BMI", "IMC", &format!("{} kg/m²", locale.significant(bmi)))),
        measure("uacr", "UACR", "UACR"),
        measure("hba1c", "HbA1c", "HbA1c"),
        measure("sdiDecile", "Deprivation decile", "Decile di deprivazione"),
    ];
    inputs.into_iter().flatten().collect()
}

fn measured(label: &'static str, measure: &Measure, locale: Locale) -> Input {
    let unit = match measure.unit {
        "years" => locale.pick(" years", " anni").to_owned(),
        unit @ ("" | "%") => unit.to_owned(),
        unit => format!(" {}", unit.replace('.', locale.pick(".", ","))),
    };
    let [low, high] = [measure.valid.start(), measure.valid.end()].map(|end| locale.number(*end));
    let outside = (!measure.is_valid).then(|| say!(locale, "{low} to {high}{unit}", "da {low} a {high}{unit}"));
    // Rounding could carry a refused value back into its range.
    let value = if measure.is_valid { locale.significant(measure.value) } else { locale.number(measure.value) };
    Input { label, value: format!("{value}{unit}"), outside }
}
