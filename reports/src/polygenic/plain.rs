//! The result in a patient's words. Italian addresses them as "lei".

use aps_common::absolute_risk::NoAbsoluteRisk;

use super::{
    Findings, absolute, heart,
    outcome::{Call, Outcome, Score},
    score,
};
use crate::{
    breast,
    locale::{Locale, say},
};

pub(super) fn paragraphs(findings: &Findings, locale: Locale) -> Vec<String> {
    let mut paragraphs = findings.breast.map(|result| breast::plain(result, locale)).unwrap_or_default();
    for score in &findings.scores {
        paragraphs.push(of_score(score, locale));
        paragraphs.extend(score.advice(locale));
    }
    paragraphs.extend(of_heart(findings, locale));
    if paragraphs.is_empty() {
        paragraphs.push(say!(locale, "This test gave no result.", "Questo test non ha dato alcun risultato."));
    }
    paragraphs.extend(findings.doubts.iter().map(|doubt| doubt.plain(locale).to_owned()));
    paragraphs.extend(of_ancestry(findings, locale));
    paragraphs.push(if findings.is_empty() {
        say!(locale, "Ask your doctor what to do next.", "Chieda al suo medico come procedere.")
    } else {
        say!(
            locale,
            "These are estimates, not a diagnosis. A high result does not mean that you will fall ill, and a low one \
             does not rule it out. Talk to your doctor about what they mean for you.",
            "Si tratta di stime, non di una diagnosi. Un risultato elevato non significa che si ammalerà e uno basso \
             non lo esclude. Ne parli con il suo medico.",
        )
    });
    paragraphs
}

fn of_ancestry(findings: &Findings, locale: Locale) -> Option<String> {
    let is_adjusted = |score: &Score| score.is_ranked() && !score.is_unadjusted();
    match (findings.scores.iter().any(is_adjusted), findings.has_unadjusted_percentile()) {
        (false, false) => None,
        (true, false) => Some(say!(
            locale,
            "You were compared with people of similar genetic ancestry. Even so, genetic scores predict better for \
             some ancestries than for others.",
            "Il confronto è fatto con persone di ascendenza genetica simile alla sua. Anche così, i punteggi genetici \
             sono più predittivi per alcune ascendenze che per altre.",
        )),
        (true, true) => Some(say!(
            locale,
            "For some of the scores, the comparison with other people does not take your ancestry into account, and \
             may be less accurate for you.",
            "Per alcuni punteggi il confronto con le altre persone non tiene conto delle sue origini e nel suo caso \
             potrebbe essere meno preciso.",
        )),
        (false, true) => Some(say!(
            locale,
            "The comparison with other people does not take your ancestry into account, and may be less accurate \
             for you.",
            "Il confronto con le altre persone non tiene conto delle sue origini e nel suo caso potrebbe essere meno \
             preciso.",
        )),
    }
}

fn of_score(score: &Score, locale: Locale) -> String {
    let cause = match score.outcome {
        Outcome::Ranked { percentile, call } => return ranked(score, percentile, call, locale),
        Outcome::Refused => say!(
            locale,
            "The score could not be worked out from your sample's data.",
            "Non è stato possibile calcolare il punteggio dai dati del suo campione.",
        ),
        Outcome::SumOnly(_) | Outcome::Unplaced(_) => say!(
            locale,
            "Your score could not be compared with other people's.",
            "Non è stato possibile confrontare il suo punteggio con quello di altre persone.",
        ),
        Outcome::OnlyFor(sex) => {
            let only = score::only_for(sex, locale);
            say!(locale, "This score applies only to {only}.", "Questo punteggio si applica solo {only}.")
        }
    };
    let condition = score.condition(locale);
    say!(
        locale,
        "{condition}: no result. {cause} This says nothing about your risk, high or low.",
        "{condition}: nessun risultato. {cause} Questo non indica né un rischio alto né un rischio basso.",
    )
}

fn ranked(score: &Score, percentile: f64, call: Call, locale: Locale) -> String {
    let call = match call {
        Call::High => locale.pick("your genetic score is high", "il suo punteggio genetico è elevato"),
        Call::HighRisk => locale.pick(
            "your estimated risk reaches the level that the laboratory calls high",
            "il suo rischio stimato raggiunge il livello che il laboratorio considera elevato",
        ),
        Call::Untested => locale.pick(
            "it could not be determined whether your risk reaches the level that the laboratory calls high",
            "non è stato possibile stabilire se il suo rischio raggiunge il livello che il laboratorio considera elevato",
        ),
        Call::InBreastResult => locale.pick(
            "read your genetic score together with the estimate above",
            "legga il suo punteggio genetico insieme alla stima riportata sopra",
        ),
        Call::BelowCutOff => locale.pick(
            "your genetic score is below the level that the laboratory calls high",
            "il suo punteggio genetico è sotto il livello che il laboratorio considera elevato",
        ),
        Call::NoCutOff => locale.pick(
            "the laboratory has not set a level from which this genetic score counts as high",
            "il laboratorio non ha stabilito da quale livello questo punteggio genetico è da considerare elevato",
        ),
    };
    let (condition, people) = (score.condition(locale), locale.in_100(percentile, score.cut_off().as_slice()));
    let chance = chance(score, locale).unwrap_or_default();
    say!(
        locale,
        "{condition}: {call}. People with a lower score than yours: {people}. This is a ranking, not your chance of \
         falling ill.{chance}",
        "{condition}: {call}. Persone con un punteggio più basso del suo: {people}. È una posizione in una \
         graduatoria, non la sua probabilità di ammalarsi.{chance}",
    )
}

fn chance(score: &Score, locale: Locale) -> Option<String> {
    if score.analysed.no_absolute_risk == Some(NoAbsoluteRisk::AlreadyDiagnosed) {
        return Some(say!(
            locale,
            " Your details say that you already have this condition, and the score does not change that.",
            " Dai suoi dati risulta che ha già questa condizione, e il punteggio non cambia questo fatto.",
        ));
    }
    let lifetime = &score.absolute_risk()?.lifetime;
    let (age, [own, average]) = (lifetime.age, absolute::in_100(score, lifetime, locale));
    Some(say!(
        locale,
        " If you do not have the condition now, your chance of developing it by age {age} is estimated at {own}. The \
         average for your age and sex is {average}. The estimate does not include your family history or way of life.",
        " Se oggi non ha questa condizione, la probabilità stimata di svilupparla entro gli {age} anni è di {own}. La \
         media per la sua età e il suo sesso è di {average}. La stima non considera familiarità e stile di vita.",
    ))
}

fn of_heart(findings: &Findings, locale: Locale) -> Vec<String> {
    if findings.lacks_heart_risk() {
        return vec![say!(
            locale,
            "Heart attack and stroke: no result. The ten-year estimate cannot be made from the details recorded for \
             you. This says nothing about your risk, high or low.",
            "Infarto e ictus: nessun risultato. Con i dati registrati non è possibile fare la stima a 10 anni. \
             Questo non indica né un rischio alto né un rischio basso.",
        )];
    }
    let paragraphs = findings.risks.iter().map(|risk| {
        let (people, category) = (risk.in_100(locale), heart::category(risk.category, locale));
        if risk.combined {
            say!(
                locale,
                "With your genetic score added, the estimate is {people} (risk: {category}). Medical guidelines have \
                 no agreed way to add it, so read this beside the first figure.",
                "Aggiungendo il punteggio genetico, la stima è di {people} (rischio {category}). Le linee guida non \
                 indicano un modo condiviso di aggiungerlo: legga questo valore insieme al primo.",
            )
        } else {
            say!(
                locale,
                "Heart attack and stroke: from your age, cholesterol, blood pressure and other health details, your \
                 chance of having one in the next ten years is estimated at {people} (risk: {category}).",
                "Infarto e ictus: in base a età, colesterolo, pressione e altri dati di salute, la probabilità \
                 stimata di averne uno nei prossimi 10 anni è di {people} (rischio {category}).",
            )
        }
    });
    paragraphs.collect()
}
