//! How the breast models work, and where they stop.

use aps_common::breast::BreastResult;

use crate::locale::{Locale, say};

pub(crate) fn method(result: &BreastResult, locale: Locale) -> Vec<String> {
    let gail = result.gail.as_ref().map(|_| {
        say!(
            locale,
            "The Gail model uses age, menarche, first birth, breast biopsies, atypia, and breast cancer in mother, \
             sisters and daughters, with the constants of the US National Cancer Institute (NCI; package BCRA 2.1.2).",
            "Il modello di Gail usa età, menarca, primo parto, biopsie mammarie, atipia e tumori della mammella in \
             madre, sorelle e figlie, con le costanti del National Cancer Institute (NCI; pacchetto BCRA 2.1.2).",
        )
    });
    let icare = result.icare.as_ref().map(|icare| {
        let factors = icare.population.as_ref().map(|citation| {
            say!(
                locale,
                " Risk factors have the relative risks of iCARE-Lit, and are spread as in a reference population \
                 ({citation}).",
                " I fattori di rischio hanno i rischi relativi di iCARE-Lit e sono distribuiti come in una popolazione \
                 di riferimento ({citation}).",
            )
        });
        let overlap = (icare.with_score && factors.is_some()).then(|| {
            locale.pick(
                " The weight of the family history is reduced by the part that the score explains, as in iCARE.",
                " Come in iCARE, il peso della familiarità è ridotto della parte spiegata dal punteggio.",
            )
        });
        let (factors, overlap) = (factors.unwrap_or_default(), overlap.unwrap_or_default());
        say!(
            locale,
            "The iCARE-style model follows the method of the iCARE software: relative risks are multiplied, and scaled \
             so that the population keeps its incidence, allowing for death from other causes.{factors}{overlap}",
            "Il modello di tipo iCARE segue il metodo del software iCARE: i rischi relativi sono moltiplicati e \
             calibrati sull'incidenza della popolazione, tenendo conto della mortalità per altre cause.{factors}{overlap}",
        )
    });
    gail.into_iter().chain(icare).collect()
}

pub(crate) fn limits(result: &BreastResult, locale: Locale) -> Vec<String> {
    let history = say!(
        locale,
        "The personal and family history, gene tests included, are as the clinic gave them. This test does not look \
         for pathogenic variants in BRCA1, BRCA2 or any other gene.",
        "L'anamnesi personale e familiare, compresi i test genetici, è quella fornita dalla struttura richiedente. \
         Questo test non ricerca varianti patogenetiche in BRCA1, BRCA2 o altri geni.",
    );
    let open = result.gail.as_ref().map(|_| {
        say!(
            locale,
            "The open breast models take no account of breast density, of gene tests, of preventive surgery or drugs, \
             or of any family history but breast cancer in mother, sisters and daughters. They assume that she has had \
             no breast cancer, carcinoma in situ or radiotherapy to the chest, and that her risk factors stay as they are.",
            "I modelli aperti per la mammella non considerano densità mammaria, test genetici, chirurgia o farmaci \
             preventivi, né familiarità diversa dal tumore mammario in madre, sorelle e figlie. Presuppongono l'assenza \
             di pregressi tumori mammari, carcinomi in situ e radioterapia al torace, e fattori di rischio invariati.",
        )
    });
    let icare = result.icare.as_ref().filter(|icare| icare.population.is_some()).map(|_| {
        say!(
            locale,
            "iCARE-Lit was developed for non-Hispanic white women. Its combination with this laboratory's score and \
             rates is not itself a published, validated model.",
            "iCARE-Lit è stato sviluppato per donne bianche non ispaniche. La sua combinazione con il punteggio e i \
             tassi di questo laboratorio non è di per sé un modello pubblicato e validato.",
        )
    });
    [Some(history), open, icare].into_iter().flatten().collect()
}
