//! Why a score has no percentile.

use aps_common::{
    report::{AnalysedScore, Report},
    score::RefusalKind,
};

use super::{ancestry, coverage};
use crate::{
    locale::{Locale, say},
    rounding,
};

pub(super) fn sum_only(score: &AnalysedScore, sum: f64, locale: Locale) -> String {
    let sum = locale.significant(sum);
    let why = score.result.adjustment.and_then(|adjustment| adjustment.obstacle);
    let why = why.map(|why| format!(" ({})", ancestry::obstacle(why, locale))).unwrap_or_default();
    say!(
        locale,
        "The weighted sum is {sum}. There is no population distribution to compare it with{why}, so it has no \
         percentile and cannot be interpreted.",
        "La somma pesata è {sum}. Manca una distribuzione di popolazione con cui confrontarla{why}, perciò non ha un \
         percentile e non è interpretabile.",
    )
}

pub(super) fn refusal(score: &AnalysedScore, report: &Report, locale: Locale) -> String {
    match score.result.refusal.as_ref().map(|refusal| refusal.kind) {
        Some(RefusalKind::Overlap) => overlap(score, report, locale),
        Some(RefusalKind::Build) => {
            let of_score = locale.recorded(score.info.build.or(score.settings.build).map(|build| build.to_string()));
            say!(
                locale,
                "The score's genome build ({of_score}) does not match that of the genotypes. A result needs a chain \
                 file that converts between them.",
                "L'assemblaggio genomico del punteggio ({of_score}) non corrisponde a quello dei genotipi. Per un \
                 risultato serve un file di conversione (chain) tra i due.",
            )
        }
        Some(RefusalKind::Genome) => say!(
            locale,
            "Reading these genotypes needs the reference genome, which the laboratory lacks or which disagrees with \
             the genotypes or the score.",
            "Per leggere questi genotipi serve il genoma di riferimento, che manca al laboratorio o non concorda con \
             i genotipi o con il punteggio.",
        ),
        None => say!(locale, "The score was not computed.", "Il punteggio non è stato calcolato."),
    }
}

fn overlap(score: &AnalysedScore, report: &Report, locale: Locale) -> String {
    let (used, result) = (coverage::used(score, locale), &score.result);
    // A file that lists variants only can pass the minimum, and still give a biased sum.
    if coverage::shared(result).unwrap_or(result.matched) as f64 >= score.settings.min_overlap * result.total as f64 {
        return say!(
            locale,
            "The variants that could be used, {used}, are no fair sample of the score's, so a result would be biased.",
            "Le varianti utilizzabili, {used}, non rappresentano quelle del punteggio: il risultato sarebbe distorto.",
        );
    }
    let minimum = locale.number(rounding::percent(score.settings.min_overlap));
    let remedy = match report.analysis.imputation {
        Some(_) => locale.pick("a whole genome", "un genoma intero"),
        None => locale.pick("imputed array data or a whole genome", "dati da array imputati o un genoma intero"),
    };
    say!(
        locale,
        "Too few of the score's variants could be used: {used}, against a minimum of {minimum}%. A result needs data \
         that cover more of them, such as {remedy}. The coverage table says why each was left out.",
        "Le varianti utilizzabili sono troppo poche: {used}, a fronte di un minimo pari a {minimum}%. Servono dati con \
         una copertura maggiore, ad esempio {remedy}. La tabella della copertura indica i motivi di esclusione.",
    )
}
