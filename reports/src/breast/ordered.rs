//! The model that was ordered: its own figures, or why there are none, and the lab's call.

use aps_common::breast::{
    BreastResult, LeadingModel, LeftOutInput, Licensed, LicensedResult, LicensedRisk, LicensedSource, PrsUse,
};

use super::{ModelCard, brief, in_full, is_high_by_risk, tone, words};
use crate::{
    guidance,
    locale::{Locale, one_line, say},
    parts::Statement,
    rounding::percent,
};

/// Of another program's message.
const LONGEST: usize = 300;

pub(super) fn card(result: &BreastResult, locale: Locale) -> ModelCard {
    let model = result.inputs.model;
    let (verdict, mut sentences, mut cautions) = match result.ordered_result() {
        Some(answer) => (brief::verdict(result, locale), figures(result, answer, locale), gaps(answer, locale)),
        None => (locale.pick("Did not run", "Non eseguito"), instead(result, locale), Vec::new()),
    };
    sentences.extend(call(result, locale));
    let has_score = result.ordered_result().is_some_and(|answer| answer.prs == PrsUse::Included);
    if has_score && result.score.as_ref().is_some_and(|score| !score.ancestry_adjusted) {
        cautions.push(say!(
            locale,
            "The polygenic score in this figure is not adjusted for ancestry, and may move it the wrong way.",
            "Il punteggio poligenico compreso in questo valore non è corretto per l'ascendenza e può alterarlo.",
        ));
    }
    if result.ordered_result().is_some_and(|answer| answer.prs == PrsUse::Unconfirmed) {
        cautions.push(say!(
            locale,
            "The polygenic score was sent to {model}, but its answer does not confirm that it was used.",
            "Il punteggio poligenico è stato inviato a {model}, ma la risposta non ne conferma l'uso.",
        ));
    }
    if result.leading.is_none() {
        cautions.push(say!(
            locale,
            "This is not a low or normal result: the risk was not estimated.",
            "Non si tratta di un risultato basso o normale: il rischio non è stato stimato.",
        ));
    } else if result.may_understate && (result.ordered_result().is_some() || result.not_counted.is_empty()) {
        let lack = brief::lack(result, locale);
        cautions.push(say!(
            locale,
            "The true risk may be higher: {lack}.",
            "Il rischio reale può essere più alto: {lack}."
        ));
    }
    let statement = Statement {
        subject: say!(locale, "Model ordered: {model}", "Modello richiesto: {model}"),
        verdict: verdict.into(),
        sentences,
        cautions,
        advice: result.guidance.as_ref().and_then(|guidance| guidance::advice(guidance, result.high, locale)),
    };
    ModelCard { statement, tone: tone(result), curve: None }
}

fn instead(result: &BreastResult, locale: Locale) -> Vec<String> {
    let model = result.inputs.model;
    let why = match &result.licensed {
        Licensed::Refused { reason } => {
            let reason = one_line(reason, LONGEST);
            say!(
                locale,
                "{model} does not take this case: {reason}",
                "{model} non accetta questo caso. Motivo, in inglese: {reason}"
            )
        }
        Licensed::Failed { .. } => say!(
            locale,
            "{model} was tried, and gave no usable answer.",
            "{model} è stato interrogato, ma non ha dato una risposta utilizzabile.",
        ),
        Licensed::Outdated => say!(
            locale,
            "The {model} result that the laboratory holds is for inputs that have changed since, and is not reported.",
            "Il risultato {model} in possesso del laboratorio si riferisce a dati poi modificati e non è riportato.",
        ),
        Licensed::NotConfigured | Licensed::Ran { .. } => say!(
            locale,
            "{model} is a licensed program, and the laboratory has not run it for this order.",
            "{model} è un programma soggetto a licenza e il laboratorio non lo ha eseguito per questa richiesta.",
        ),
    };
    let open = match words::open_models(result, locale) {
        Some(open) => say!(
            locale,
            "The figures below are from {open}. They are not {model} results, and may differ widely from them.",
            "I valori che seguono sono ottenuti con {open}. Non sono risultati {model} e possono discostarsene molto.",
        ),
        None => {
            let exclusions = words::exclusions(result, locale);
            say!(
                locale,
                "The open models, Gail and iCARE-style, do not apply: {exclusions}.",
                "I modelli aperti, di Gail e di tipo iCARE, non sono applicabili: {exclusions}.",
            )
        }
    };
    vec![why, open]
}

fn figures(result: &BreastResult, answer: &LicensedResult, locale: Locale) -> Vec<String> {
    let span = |&LicensedRisk { from_age, to_age, risk, population }: &LicensedRisk| {
        let (until, risk) = (words::until(to_age, locale), in_full(result, risk, locale));
        let average = population.map(|average| in_full(result, average, locale));
        let average = average.map(|average| say!(locale, "; population {average}", "; popolazione {average}"));
        let average = average.unwrap_or_default();
        say!(
            locale,
            "From age {from_age}, {until}: {risk}{average}.",
            "Dall'età di {from_age} anni, {until}: {risk}{average}."
        )
    };
    // CanRisk answers for every year at first: the two ends and the ten-year span are what gets quoted.
    let last = answer.risks.len().saturating_sub(1);
    let is_quoted = |&(index, span): &(usize, &LicensedRisk)| {
        index == last || span.to_age.is_none_or(|age| [5, 10].contains(&age.saturating_sub(span.from_age))) || last < 3
    };
    let quoted = answer.risks.iter().enumerate().rev().filter(is_quoted).map(|(_, span)| span);
    let mut sentences: Vec<_> = quoted.chain(&answer.fixed_spans).map(span).collect();
    if answer.contralateral {
        sentences.push(say!(
            locale,
            "She has had one breast cancer: these are the risks of a second, in the other breast.",
            "La paziente ha già avuto un tumore della mammella: questi sono i rischi di un tumore controlaterale.",
        ));
    }
    if !answer.carriers.is_empty() {
        let chance = |probability| locale.tenths(percent(probability), &[]);
        let genes =
            answer.carriers.iter().map(|gene| format!("{} {}%", one_line(&gene.gene, 20), chance(gene.probability)));
        let genes = genes.collect::<Vec<_>>().join("; ");
        sentences.push(say!(
            locale,
            "Probability of a pathogenic variant: {genes}.",
            "Probabilità di una variante patogenetica: {genes}.",
        ));
    }
    if let Some(score) = result.score.as_ref().filter(|_| answer.prs == PrsUse::Included) {
        let name = &score.name;
        sentences.push(say!(
            locale,
            "The polygenic score {name} is included.",
            "È compreso il punteggio poligenico {name}."
        ));
    }
    sentences.push(origin(answer, locale));
    sentences
}

fn origin(answer: &LicensedResult, locale: Locale) -> String {
    let (model, version) = (answer.model, one_line(&locale.recorded(answer.version.as_ref()), 60));
    let how = match answer.source {
        LicensedSource::Connector => locale
            .pick("run through the laboratory's connection to it", "eseguito tramite il collegamento del laboratorio"),
        LicensedSource::Imported => {
            locale.pick("run apart, and its output imported", "eseguito a parte, con importazione dell'esito")
        }
    };
    let rates = answer.rates.as_deref().map(|rates| one_line(rates, 60));
    let rates = rates.map(|rates| say!(locale, " Incidence rates: {rates}.", " Tassi di incidenza: {rates}."));
    let rates = rates.unwrap_or_default();
    say!(
        locale,
        "{model} (version: {version}) was {how}.{rates}",
        "{model} (versione: {version}) è stato {how}.{rates}"
    )
}

fn gaps(answer: &LicensedResult, locale: Locale) -> Vec<String> {
    let score = match answer.prs {
        PrsUse::Included | PrsUse::Unconfirmed => None,
        PrsUse::NoScore => {
            Some(locale.pick("the order has none with a result", "la richiesta non ne ha uno con risultato"))
        }
        PrsUse::NoEffect => Some(locale.pick("no effect is cited for it", "manca un effetto con citazione")),
        PrsUse::NoAlpha => Some(locale.pick(
            "its weight in this model (alpha) is not known for this ancestry",
            "il suo peso in questo modello (alfa) non è noto per questa ascendenza",
        )),
    };
    let score = score.map(|why| {
        say!(locale, "No polygenic score is included: {why}.", "Non è compreso alcun punteggio poligenico: {why}.")
    });
    let left_out = answer.left_out.iter().map(|input| match input {
        LeftOutInput::Relatives => {
            locale.pick("some relatives with a cancer or a gene test", "alcuni parenti con tumore o test genetico")
        }
        LeftOutInput::GeneTests => locale.pick("some gene tests", "alcuni test genetici"),
        LeftOutInput::OtherCancers => locale.pick("prostate and pancreatic cancers", "tumori di prostata e pancreas"),
        LeftOutInput::Density => locale.pick("breast density", "densità mammaria"),
        LeftOutInput::BreastDisease => {
            locale.pick("hyperplasia or carcinoma in situ", "iperplasia o carcinoma in situ")
        }
        LeftOutInput::ChestRadiotherapy => locale.pick("radiotherapy to the chest", "radioterapia al torace"),
        LeftOutInput::Hrt => locale.pick("former hormone therapy", "pregressa terapia ormonale"),
    });
    let left_out = Some(left_out.collect::<Vec<_>>().join("; ")).filter(|list| !list.is_empty()).map(|list| {
        say!(
            locale,
            "Recorded, but not taken by the model: {list}.",
            "Dati registrati che il modello non riceve: {list}."
        )
    });
    let warnings = answer.warnings.iter().map(|warning| one_line(warning, LONGEST));
    let warnings =
        warnings.map(|text| say!(locale, "The program's warning: {text}", "Avviso del programma, in inglese: {text}"));
    score.into_iter().chain(left_out).chain(warnings).collect()
}

fn call(result: &BreastResult, locale: Locale) -> Option<String> {
    let leading = result.leading?;
    let Some(thresholds) = result.guidance.as_ref().and_then(|guidance| guidance::thresholds(guidance, locale)) else {
        return Some(say!(
            locale,
            "The laboratory has set no threshold for this risk, so it is not classified.",
            "Il laboratorio non ha definito una soglia per questo rischio, che quindi non è classificato.",
        ));
    };
    let (risk, model) = (in_full(result, leading.risk, locale), words::model(result, leading.model, locale));
    let has_two =
        leading.model != LeadingModel::Ordered && result.icare.as_ref().is_some_and(|icare| icare.risk.is_some());
    let higher = if has_two { locale.pick(", the higher of the two", ", il più alto dei due") } else { "" };
    let until = words::until(leading.to_age, locale);
    let outcome = match result.high {
        Some(true) if is_high_by_risk(result) => locale.pick("the result is high", "il risultato è elevato"),
        Some(true) => locale.pick(
            "the result is high by the score's percentile only",
            "il risultato è elevato solo per il percentile del punteggio",
        ),
        Some(false) => locale.pick("the result is below the threshold", "il risultato è sotto la soglia"),
        None if result.may_understate => locale.pick(
            "the result is not classified, since the figure may understate the risk",
            "il risultato non è classificato, perché il valore può sottostimare il rischio",
        ),
        None => locale.pick(
            "the result is not classified, since not every threshold can be applied to it",
            "il risultato non è classificato, perché non tutte le soglie gli sono applicabili",
        ),
    };
    Some(say!(
        locale,
        "{thresholds} With {risk} {until} ({model}{higher}), {outcome}.",
        "{thresholds} Con {risk} {until} ({model}{higher}) {outcome}.",
    ))
}
