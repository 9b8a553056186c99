//! How genotypes that were not measured were estimated, and how well.

use aps_common::imputation::{Imputation, ImputationQuality, NotImputedReason};

use super::coverage::share_of;
use crate::locale::{Locale, say};

pub(super) fn paragraphs(imputation: &Imputation, locale: Locale) -> Vec<String> {
    let Imputation { program, panel, sites, .. } = imputation;
    let (panel, version) = (&panel.name, panel.version);
    let [typed, imputed, dropped, unsupported] =
        [sites.typed, sites.imputed, sites.dropped, sites.unsupported].map(|count| locale.count(count));
    let (quality, batch) = (quality(imputation.quality, locale), batch(imputation, locale));
    let what = say!(
        locale,
        "Imputation: from {typed} measured sites, {imputed} more were estimated by {program} with the panel {panel} \
         (version {version}). Measured calls left out: {dropped}. Panel sites too far from measured ones to estimate: \
         {unsupported}. {quality} {batch}",
        "Imputazione: da {typed} siti misurati ne sono stati stimati altri {imputed} con {program} e il pannello \
         {panel} (versione {version}). Genotipi misurati esclusi: {dropped}. Siti del pannello troppo lontani da \
         quelli misurati per essere stimati: {unsupported}. {quality} {batch}",
    );
    [what].into_iter().chain(not_imputed(imputation, locale)).collect()
}

fn quality(quality: ImputationQuality, locale: Locale) -> String {
    if quality.hidden == 0 {
        return say!(locale, "Its quality could not be measured.", "Non è stato possibile misurarne la qualità.");
    }
    let all = share_of(quality.concordant, quality.hidden, 1.0, locale);
    let heterozygous = match quality.heterozygous {
        0 => String::new(),
        count => {
            let share = share_of(quality.heterozygous_concordant, count, 1.0, locale);
            say!(locale, "; of the heterozygous ones, {share}", "; tra gli eterozigoti, {share}")
        }
    };
    say!(
        locale,
        "Of the patient's measured sites that were hidden as a test, {all} were estimated correctly{heterozygous}.",
        "Dei siti misurati del paziente, nascosti per prova, {all} sono stati stimati correttamente{heterozygous}.",
    )
}

fn batch(Imputation { members, seed, threads, .. }: &Imputation, locale: Locale) -> String {
    let how = say!(locale, "seed {seed}, threads {threads}", "seme {seed}, thread {threads}");
    if *members <= 1 {
        return say!(locale, "The sample was imputed alone ({how}).", "Il campione è stato imputato da solo ({how}).");
    }
    say!(
        locale,
        "The sample was imputed in a batch of {members} ({how}); in another batch the scores could differ somewhat.",
        "Il campione è stato imputato in un lotto di {members} ({how}); in un altro lotto i punteggi potrebbero \
         differire in parte.",
    )
}

fn not_imputed(imputation: &Imputation, locale: Locale) -> Option<String> {
    let mut causes: Vec<(&str, Vec<&str>)> = Vec::new();
    for left in &imputation.not_imputed {
        let cause = reason(left.reason, locale);
        match causes.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, chromosomes)) => chromosomes.push(&left.chromosome),
            None => causes.push((cause, vec![&left.chromosome])),
        }
    }
    let causes = causes.iter().map(|(cause, chromosomes)| format!("{} ({cause})", chromosomes.join(", ")));
    let list = causes.reduce(|all, next| format!("{all}; {next}"))?;
    Some(say!(
        locale,
        "Chromosomes not imputed, on which only measured sites count: {list}.",
        "Cromosomi non imputati, sui quali contano solo i siti misurati: {list}.",
    ))
}

fn reason(reason: NotImputedReason, locale: Locale) -> &'static str {
    match reason {
        NotImputedReason::NotAutosome => locale.pick("only autosomes are imputed", "si imputano solo gli autosomi"),
        NotImputedReason::NotInPanel => locale.pick("not in the panel", "assenti dal pannello"),
        NotImputedReason::NotInMap => locale.pick("not in the genetic map", "assenti dalla mappa genetica"),
        NotImputedReason::TooFewTyped => locale.pick("too few measured sites", "troppo pochi siti misurati"),
        NotImputedReason::LowQuality => locale.pick("failed the quality test", "prova di qualità non superata"),
    }
}
