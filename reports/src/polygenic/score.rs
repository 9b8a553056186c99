//! One score's result, for the physician.

use aps_common::{
    Sex,
    report::{AnalysedScore, Report},
    score::{Effect, EffectMeasure, RefusalKind},
};
use serde::Serialize;

use super::{
    coverage,
    curve::Curve,
    outcome::{Call, Outcome, Score, is_known},
};
use crate::{
    locale::{Locale, present, say},
    parts::{Statement, Tone},
    rounding,
};

#[derive(Debug, Serialize)]
pub(super) struct ScoreCard {
    pub(super) statement: Statement,
    tone: Tone,
    curve: Option<Curve>,
}

impl ScoreCard {
    pub(super) fn new(score: &Score, report: &Report, locale: Locale) -> Self {
        let not_normal = || {
            say!(
                locale,
                "This is not a low or normal result: the score says nothing about this patient's risk.",
                "Non si tratta di un risultato basso o normale: il punteggio non dà alcuna informazione sul rischio.",
            )
        };
        let (sentences, cautions, curve) = match score.outcome {
            Outcome::Ranked { percentile, call } => {
                let sentences = vec![
                    rank(score, percentile, call, locale),
                    relative_risk(score.analysed, locale),
                    absolute_risk(score, report, locale),
                    basis(score.analysed, locale),
                ];
                (sentences, cautions(score, report, locale), Some(Curve::new(percentile, score.cut_off(), locale)))
            }
            Outcome::SumOnly(sum) => (vec![sum_only(sum, locale)], vec![not_normal()], None),
            Outcome::Refused => (vec![refusal(score.analysed, report, locale)], vec![not_normal()], None),
            Outcome::OnlyFor(sex) => {
                let only = only_for(sex, locale);
                let sentence = say!(
                    locale,
                    "The score applies only to {only}, so it is not interpreted for this patient.",
                    "Il punteggio si applica solo {only}, perciò in questo caso non viene interpretato.",
                );
                (vec![sentence], vec![not_normal()], None)
            }
        };
        let verdict = score.outcome.verdict(locale).into();
        Self {
            statement: Statement { subject: score.subject(locale), verdict, sentences, cautions },
            tone: score.outcome.tone(),
            curve,
        }
    }
}

/// With its preposition in Italian, which joins the article.
pub(super) fn only_for(sex: Sex, locale: Locale) -> &'static str {
    if sex == Sex::Male { locale.pick("men", "agli uomini") } else { locale.pick("women", "alle donne") }
}

fn rank(score: &Score, percentile: f64, call: Call, locale: Locale) -> String {
    let percentile = locale.tenths(percentile, score.cut_off().as_slice());
    let cut_off = score.cut_off().map(|cut_off| locale.number(cut_off)).unwrap_or_default();
    match call {
        Call::High => say!(
            locale,
            "Percentile {percentile}: at or above the laboratory's cut-off for a high score (percentile {cut_off}).",
            "Percentile {percentile}: pari o superiore alla soglia di punteggio elevato del laboratorio (percentile \
             {cut_off}).",
        ),
        Call::BelowCutOff => say!(
            locale,
            "Percentile {percentile}: below the laboratory's cut-off for a high score (percentile {cut_off}).",
            "Percentile {percentile}: sotto la soglia di punteggio elevato del laboratorio (percentile {cut_off}).",
        ),
        Call::NoCutOff => say!(
            locale,
            "Percentile {percentile}. The laboratory has set no cut-off, so the score is not classified either way.",
            "Percentile {percentile}. Il laboratorio non ha definito una soglia, perciò il punteggio non è \
             classificato.",
        ),
    }
}

/// "1.53 times", or `None` without the cited effect that the figure rests on.
pub(super) fn times_average(score: &AnalysedScore, locale: Locale) -> Option<String> {
    score.meaning.effect.as_ref()?;
    let ratio = score.relative_risk?;
    let (bound, ratio) = if ratio < 0.01 { (locale.pick("under ", "meno di "), 0.01) } else { ("", ratio) };
    let ratio = locale.decimal(ratio, 2);
    Some(say!(locale, "{bound}{ratio} times", "{bound}{ratio} volte"))
}

/// "hazard ratio 1.53 per standard deviation; its citation".
pub(super) fn effect(effect: &Effect, locale: Locale) -> String {
    let measure = match effect.measure {
        EffectMeasure::HazardRatio => "hazard ratio",
        EffectMeasure::OddsRatio => "odds ratio",
    };
    let (size, source) = (locale.number(effect.per_sd), locale.recorded(Some(&effect.citation)));
    say!(
        locale,
        "{measure} {size} per standard deviation; source: {source}",
        "{measure} {size} per deviazione standard; fonte: {source}",
    )
}

fn relative_risk(score: &AnalysedScore, locale: Locale) -> String {
    match (times_average(score, locale), &score.meaning.effect) {
        (Some(times), Some(cited)) => {
            let effect = effect(cited, locale);
            say!(
                locale,
                "Relative risk: {times} the population's average ({effect}).",
                "Rischio relativo: {times} la media della popolazione ({effect}).",
            )
        }
        (_, Some(_)) => say!(locale, "Relative risk: not estimated.", "Rischio relativo: non stimato."),
        (_, None) => say!(
            locale,
            "Relative risk: not estimated, as no published effect is recorded for this score.",
            "Rischio relativo: non stimato, perché per questo punteggio non è registrato un effetto pubblicato.",
        ),
    }
}

fn absolute_risk(score: &Score, report: &Report, locale: Locale) -> String {
    let is_combined = report.analysis.heart.as_ref().is_some_and(|heart| {
        heart.combined_with.as_deref() == Some(score.name())
            && heart.estimate.as_ref().is_some_and(|estimate| estimate.combined_risk.is_some())
    });
    if is_combined {
        say!(
            locale,
            "Absolute risk: see the ten-year cardiovascular risk.",
            "Rischio assoluto: vedere il rischio cardiovascolare a 10 anni.",
        )
    } else {
        say!(
            locale,
            "Absolute risk: not estimated from this score.",
            "Rischio assoluto: non stimato da questo punteggio."
        )
    }
}

fn basis(score: &AnalysedScore, locale: Locale) -> String {
    let population = present(score.result.population.as_deref())
        .unwrap_or(locale.pick("not named by the score", "non indicata dal punteggio"));
    let adjusted = if score.result.ancestry_adjusted {
        locale.pick(" Adjusted for ancestry.", " Corretto per ascendenza.")
    } else {
        ""
    };
    let used = coverage::used(score, locale);
    say!(
        locale,
        "Reference population: {population}.{adjusted} Variants used: {used}.",
        "Popolazione di riferimento: {population}.{adjusted} Varianti utilizzate: {used}.",
    )
}

fn cautions(score: &Score, report: &Report, locale: Locale) -> Vec<String> {
    let mut cautions = Vec::new();
    if score.is_unadjusted() {
        cautions.push(say!(
            locale,
            "Not ancestry-adjusted: the percentile may be far off if the patient's ancestry differs from the \
             reference population's.",
            "Senza correzione per ascendenza: il percentile può essere molto impreciso se l'ascendenza del paziente \
             differisce da quella della popolazione di riferimento.",
        ));
    }
    if let Some(sex) = score.analysed.meaning.sex.filter(|&sex| is_known(sex) && !is_known(report.patient.sex)) {
        let only = only_for(sex, locale);
        cautions.push(say!(
            locale,
            "The score applies only to {only}, and the patient's sex is unknown.",
            "Il punteggio si applica solo {only} e il sesso del paziente non è noto.",
        ));
    }
    cautions
}

fn sum_only(sum: f64, locale: Locale) -> String {
    let sum = locale.significant(sum);
    say!(
        locale,
        "The weighted sum is {sum}. There is no population distribution to compare it with, so it has no percentile \
         and cannot be interpreted.",
        "La somma pesata è {sum}. Manca una distribuzione di popolazione con cui confrontarla, perciò non ha un \
         percentile e non è interpretabile.",
    )
}

fn refusal(score: &AnalysedScore, report: &Report, locale: Locale) -> String {
    match score.result.refusal.as_ref().map(|refusal| refusal.kind) {
        Some(RefusalKind::Overlap) => {
            let used = coverage::used(score, locale);
            let minimum = locale.number(rounding::percent(score.settings.min_overlap));
            say!(
                locale,
                "Too few of the score's variants could be used: {used}, against a minimum of {minimum}%. A result \
                 needs genotypes that cover more of them, such as imputed array data or a whole-genome gVCF.",
                "Le varianti utilizzabili sono troppo poche: {used}, a fronte di un minimo pari a {minimum}%. Servono \
                 genotipi con una copertura maggiore, ad esempio dati da array imputati o un gVCF dell'intero genoma.",
            )
        }
        Some(RefusalKind::Build) => {
            let of_score = locale.recorded(score.info.build.or(score.settings.build).map(|build| build.to_string()));
            let genotypes = report.analysis.genotypes.as_ref();
            let of_genotypes = locale.recorded(genotypes.map(|genotypes| genotypes.summary.build.to_string()));
            say!(
                locale,
                "The score's genome build ({of_score}) does not match that of the genotypes ({of_genotypes}). A result \
                 needs both on the same build.",
                "L'assemblaggio genomico del punteggio ({of_score}) non corrisponde a quello dei genotipi \
                 ({of_genotypes}). Per un risultato devono coincidere.",
            )
        }
        None => say!(locale, "The score was not computed.", "Il punteggio non è stato calcolato."),
    }
}
