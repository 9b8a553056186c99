//! The result in a patient's words. Italian addresses them as "lei".

use super::{
    Findings, heart,
    outcome::{Call, Outcome, Score},
    score,
};
use crate::locale::{Locale, say};

pub(super) fn paragraphs(findings: &Findings, locale: Locale) -> Vec<String> {
    let mut paragraphs: Vec<_> = findings.scores.iter().map(|score| of_score(score, locale)).collect();
    paragraphs.extend(of_heart(findings, locale));
    if paragraphs.is_empty() {
        paragraphs.push(say!(locale, "This test gave no result.", "Questo test non ha dato alcun risultato."));
    }
    paragraphs.extend(findings.doubts.iter().map(|doubt| doubt.plain(locale).to_owned()));
    if findings.has_unadjusted_percentile() {
        paragraphs.push(say!(
            locale,
            "The comparison with other people does not take your ancestry into account, and may be less accurate \
             for you.",
            "Il confronto con le altre persone non tiene conto delle sue origini e nel suo caso potrebbe essere meno \
             preciso.",
        ));
    }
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

fn of_score(score: &Score, locale: Locale) -> String {
    let cause = match score.outcome {
        Outcome::Ranked { percentile, call } => return ranked(score, percentile, call, locale),
        Outcome::Refused => say!(
            locale,
            "The score could not be worked out from your sample's data.",
            "Non è stato possibile calcolare il punteggio dai dati del suo campione.",
        ),
        Outcome::SumOnly(_) => say!(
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
    say!(
        locale,
        "{condition}: {call}. People with a lower score than yours: {people}. This is a ranking, not your chance of \
         falling ill.",
        "{condition}: {call}. Persone con un punteggio più basso del suo: {people}. È una posizione in una \
         graduatoria, non la sua probabilità di ammalarsi.",
    )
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
                "With your genetic score added, the estimate is {people} ({category} risk). Medical guidelines have \
                 no agreed way to add it, so read this beside the first figure.",
                "Aggiungendo il punteggio genetico, la stima è di {people} (rischio {category}). Le linee guida non \
                 indicano un modo condiviso di aggiungerlo: legga questo valore insieme al primo.",
            )
        } else {
            say!(
                locale,
                "Heart attack and stroke: from your age, cholesterol, blood pressure and other health details, your \
                 chance of having one in the next ten years is estimated at {people} ({category} risk).",
                "Infarto e ictus: in base a età, colesterolo, pressione e altri dati di salute, la probabilità \
                 stimata di averne uno nei prossimi 10 anni è di {people} (rischio {category}).",
            )
        }
    });
    paragraphs.collect()
}
