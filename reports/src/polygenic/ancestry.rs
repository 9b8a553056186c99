//! Where the patient lies among the ancestry panel's groups. It is worded as similarity, never as ethnicity.

use aps_common::{
    ancestry::{AdjustmentObstacle, Ancestry, AncestryDoubt},
    report::Report,
};
use serde::Serialize;

use super::{outcome::Score, pc_plot::PcPlot};
use crate::{
    locale::{Locale, one_line, say},
    parts::{Section, Statement, Tone},
};

/// The most characters of a group's name that a badge holds.
const MAX_NAME: usize = 30;

#[derive(Debug, Serialize)]
pub(super) struct AncestryCard {
    pub(super) statement: Statement,
    tone: Tone,
    plot: Option<PcPlot>,
}

/// The panel's code, spelled out where it is one of the 1000 Genomes Project's five.
pub(super) fn group_name(code: &str, locale: Locale) -> String {
    let name = match code {
        "AFR" => locale.pick("African", "africano"),
        "AMR" => locale.pick("admixed American", "americano misto"),
        "EAS" => locale.pick("East Asian", "est-asiatico"),
        "EUR" => locale.pick("European", "europeo"),
        "SAS" => locale.pick("South Asian", "sud-asiatico"),
        _ => return code.to_owned(),
    };
    format!("{code} ({name})")
}

pub(super) fn section(report: &Report, locale: Locale) -> Option<Section<AncestryCard>> {
    let ancestry = report.analysis.ancestry.as_ref()?;
    let (used, total) = (locale.count(ancestry.sites_used.into()), locale.count(ancestry.sites_total.into()));
    let people = locale.count(ancestry.groups.iter().map(|group| u64::from(group.people)).sum());
    let sites = say!(
        locale,
        "The reference panel has {people} people. The patient was measured at {used} of its {total} sites.",
        "Il pannello di riferimento comprende {people} persone. Il paziente è stato misurato in {used} dei suoi \
         {total} siti.",
    );
    let (verdict, mut sentences, cautions) = match ancestry.doubt {
        Some(doubt) => {
            let no_number = say!(
                locale,
                "So no score has a percentile or a risk. This says nothing about the patient's health or origins.",
                "Perciò nessun punteggio ha un percentile o un rischio. Ciò non dice nulla sulla salute o sulle \
                 origini del paziente.",
            );
            (say!(locale, "Not placed", "Non collocabile"), vec![cause(doubt, locale).into(), sites], vec![no_number])
        }
        None => {
            let (verdict, similarity) = similarity(ancestry, locale);
            let meaning = say!(
                locale,
                "This is genetic similarity to the panel's people, and no statement of ethnicity, race or origin. \
                 Adjustment makes percentiles comparable across ancestries. It does not make a score predict equally \
                 well in all of them.",
                "Si tratta di somiglianza genetica con le persone del pannello, non di un'indicazione di etnia o di \
                 origine. La correzione rende i percentili confrontabili tra ascendenze diverse, ma non rende un \
                 punteggio ugualmente predittivo in tutte.",
            );
            (verdict, vec![similarity, meaning, sites], Vec::new())
        }
    };
    let subject = say!(locale, "Similarity to reference groups", "Somiglianza con i gruppi di riferimento");
    // The other doubts are about the placing itself, which a plot would show as if it were sound.
    let is_placed = matches!(ancestry.doubt, None | Some(AncestryDoubt::FarFromGroups));
    let plot = PcPlot::new(ancestry, locale).filter(|_| is_placed);
    sentences.extend(plot.is_some().then(|| {
        say!(
            locale,
            "The plot shows only two principal components: points that are close in it can differ in others.",
            "Il grafico mostra solo due componenti principali: punti vicini nel grafico possono differire nelle altre.",
        )
    }));
    Some(Section {
        heading: locale.pick("Genetic ancestry", "Ascendenza genetica"),
        content: AncestryCard {
            statement: Statement { subject, verdict, sentences, cautions, advice: None },
            tone: if ancestry.doubt.is_some() { Tone::Caution } else { Tone::Neutral },
            plot,
        },
    })
}

fn similarity(ancestry: &Ancestry, locale: Locale) -> (String, String) {
    let code = locale.recorded(ancestry.group.as_ref());
    let (group, code) = (group_name(&code, locale), one_line(&code, MAX_NAME));
    if ancestry.between_groups {
        let sentence = say!(
            locale,
            "The patient lies between the reference groups, as people of mixed ancestry do. The nearest is {group}. \
             The panel may also lack the patient's ancestry, and the percentiles may then be off.",
            "Il paziente si colloca tra i gruppi di riferimento, come le persone di ascendenza mista. Il più vicino è \
             {group}. È anche possibile che il pannello non comprenda la sua ascendenza: in tal caso i percentili \
             possono essere inesatti.",
        );
        return (say!(locale, "Between groups", "Tra più gruppi"), sentence);
    }
    (
        say!(locale, "Most similar: {code}", "Più simile: {code}"),
        say!(locale, "Most similar reference group: {group}.", "Gruppo di riferimento più simile: {group}."),
    )
}

pub(super) fn cause(doubt: AncestryDoubt, locale: Locale) -> &'static str {
    match doubt {
        AncestryDoubt::TooFewSites => locale.pick(
            "Too few of the ancestry panel's sites were measured to compare the patient with its people.",
            "I siti del pannello di ascendenza misurati sono troppo pochi per confrontare il paziente con le sue persone.",
        ),
        AncestryDoubt::VariantsOnly => locale.pick(
            "The genotypes list only the sites that differ from the reference genome, which would bias a comparison \
             with the ancestry panel.",
            "I genotipi elencano solo i siti diversi dal genoma di riferimento, il che falserebbe il confronto con il \
             pannello di ascendenza.",
        ),
        AncestryDoubt::FarFromGroups => locale.pick(
            "The genotypes resemble no group of the ancestry panel, nor a mixture of them. The panel may lack people \
             like the patient, or the data may be faulty.",
            "I genotipi non somigliano ad alcun gruppo del pannello di ascendenza, né a una loro mescolanza. Il \
             pannello potrebbe non includere persone simili, o i dati potrebbero essere alterati.",
        ),
    }
}

/// What ancestry leaves uncertain in a score that has a percentile.
pub(super) fn cautions(score: &Score, report: &Report, locale: Locale) -> impl Iterator<Item = String> {
    let unadjusted = score.is_unadjusted().then(|| {
        let why = score.analysed.result.adjustment.and_then(|adjustment| adjustment.obstacle);
        let why = why.map(|why| format!(" ({})", obstacle(why, locale))).unwrap_or_default();
        say!(
            locale,
            "Not ancestry-adjusted{why}: the percentile may be far off if the patient's ancestry differs from the \
             reference population's.",
            "Senza correzione per ascendenza{why}: il percentile può essere molto impreciso se l'ascendenza del \
             paziente differisce da quella della popolazione di riferimento.",
        )
    });
    let ancestry = report.analysis.ancestry.as_ref().filter(|_| score.analysed.relative_risk.is_some());
    let effect = ancestry.and_then(|ancestry| match (&score.analysed.effect_group, &ancestry.group) {
        _ if ancestry.between_groups => Some(say!(
            locale,
            "The patient lies between reference groups, so the cited effect may fit less well, and the risks are less \
             certain.",
            "Il paziente si colloca tra più gruppi di riferimento: l'effetto citato può essere meno adatto e i rischi \
             sono meno certi.",
        )),
        (None, Some(group)) => {
            let group = group_name(group, locale);
            Some(say!(
                locale,
                "No effect is recorded for the group {group}, so the risks use the score's general one. They may be \
                 off if its study was of other people.",
                "Per il gruppo {group} non è registrato un effetto, perciò i rischi usano quello generale del \
                 punteggio. Possono essere imprecisi se lo studio riguardava altre persone.",
            ))
        }
        _ => None,
    });
    unadjusted.into_iter().chain(effect)
}

pub(super) fn obstacle(obstacle: AdjustmentObstacle, locale: Locale) -> &'static str {
    match obstacle {
        AdjustmentObstacle::Doubt => {
            locale.pick("the patient could not be placed in the panel", "il paziente non è collocabile nel pannello")
        }
        AdjustmentObstacle::PanelLacksVariants => locale.pick(
            "the panel lacks too many of the score's variants",
            "al pannello mancano troppe varianti del punteggio",
        ),
        AdjustmentObstacle::NoChain => {
            locale.pick("the panel is on another genome build", "il pannello è su un altro assemblaggio genomico")
        }
        AdjustmentObstacle::NoFit => {
            locale.pick("no model fits the score in the panel", "nessun modello si adatta al punteggio nel pannello")
        }
    }
}
