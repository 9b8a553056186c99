//! One score's result, for the physician.

use aps_common::{
    Sex,
    absolute_risk::FINAL_AGE,
    genotypes::GenotypeSource,
    report::{AnalysedScore, Report},
};
use serde::Serialize;

use super::{
    absolute, ancestry, coverage,
    curve::Curve,
    outcome::{Call, Outcome, Score, is_known},
    unassessed,
};
use crate::{
    age_curve::AgeCurve,
    guidance,
    locale::{Locale, present, say},
    parts::{Statement, Tone},
};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ScoreCard {
    pub(super) statement: Statement,
    tone: Tone,
    curve: Option<Curve>,
    age_curve: Option<AgeCurve>,
}

impl ScoreCard {
    pub(super) fn new(score: &Score, report: &Report, locale: Locale) -> Self {
        let no_result = |cause: String| {
            let not_normal = say!(
                locale,
                "This is not a low or normal result: the score says nothing about this patient's risk.",
                "Non si tratta di un risultato basso o normale: il punteggio non dà alcuna informazione sul rischio.",
            );
            (vec![cause], vec![not_normal], None)
        };
        let (sentences, cautions, curve) = match score.outcome {
            Outcome::Ranked { percentile, call } => {
                let sentences = [
                    Some(rank(score, percentile, call, locale)),
                    Some(absolute::relative(score.analysed, locale)),
                    Some(absolute::absolute(score, report, locale)),
                    thresholds(score, locale),
                    Some(basis(score.analysed, report, locale)),
                ];
                let curve = Curve::new(percentile, score.cut_off(), locale);
                (sentences.into_iter().flatten().collect(), cautions(score, report, locale), Some(curve))
            }
            Outcome::SumOnly(sum) => no_result(unassessed::sum_only(score.analysed, sum, locale)),
            Outcome::Refused => no_result(unassessed::refusal(score.analysed, report, locale)),
            Outcome::Unplaced(doubt) => no_result(ancestry::cause(doubt, locale).into()),
            Outcome::OnlyFor(sex) => {
                let only = only_for(sex, locale);
                no_result(say!(
                    locale,
                    "The score applies only to {only}, so it is not interpreted for this patient.",
                    "Il punteggio si applica solo {only}, perciò in questo caso non viene interpretato.",
                ))
            }
        };
        let (subject, verdict) = (score.subject(locale), score.outcome.verdict(locale).into());
        Self {
            statement: Statement { subject, verdict, sentences, cautions, advice: score.advice(locale) },
            tone: score.outcome.tone(),
            curve,
            age_curve: score.absolute_risk().and_then(|risk| AgeCurve::new(&risk.curve, score.risk_cut_off(), locale)),
        }
    }
}

/// With its preposition in Italian, which joins the article.
pub(super) fn only_for(sex: Sex, locale: Locale) -> &'static str {
    if sex == Sex::Male { locale.pick("men", "agli uomini") } else { locale.pick("women", "alle donne") }
}

/// Each figure against its own cut-off, so that a reader sees which of them made the call.
fn rank(score: &Score, percentile: f64, call: Call, locale: Locale) -> String {
    let shown = locale.tenths(percentile, score.cut_off().as_slice());
    let by_percentile = match score.cut_off().map(|cut_off| (percentile >= cut_off, locale.number(cut_off))) {
        Some((true, cut_off)) => say!(
            locale,
            "Percentile {shown}: at or above the laboratory's cut-off for a high score (percentile {cut_off}).",
            "Percentile {shown}: pari o superiore alla soglia di punteggio elevato del laboratorio (percentile \
             {cut_off}).",
        ),
        Some((false, cut_off)) => say!(
            locale,
            "Percentile {shown}: below the laboratory's cut-off for a high score (percentile {cut_off}).",
            "Percentile {shown}: sotto la soglia di punteggio elevato del laboratorio (percentile {cut_off}).",
        ),
        None if call == Call::NoCutOff => say!(
            locale,
            "Percentile {shown}. The laboratory has set no cut-off, so the score is not classified either way.",
            "Percentile {shown}. Il laboratorio non ha definito una soglia, perciò il punteggio non è classificato.",
        ),
        None => format!("Percentile {shown}."),
    };
    let by_risk = match (score.risk_cut_off(), score.absolute_risk()) {
        (Some(cut_off), Some(risk)) => {
            let [own, _] = absolute::in_100(score, &risk.lifetime, locale);
            let side = match risk.lifetime.risk >= cut_off {
                true => locale.pick("at or above the", "pari o superiore alla"),
                false => locale.pick("below the", "sotto la"),
            };
            say!(
                locale,
                " Risk by age {FINAL_AGE}, {own}: {side} laboratory's cut-off for a high risk.",
                " Rischio entro gli {FINAL_AGE} anni, {own}: {side} soglia di rischio elevato del laboratorio.",
            )
        }
        _ if call == Call::Untested => say!(
            locale,
            " The laboratory's cut-off for a high risk needs an absolute risk, so the score is not classified.",
            " La soglia di rischio elevato del laboratorio richiede un rischio assoluto, perciò il punteggio non è \
             classificato.",
        ),
        _ => String::new(),
    };
    by_percentile + &by_risk
}

/// Only where it adds to what the rank says.
fn thresholds(score: &Score, locale: Locale) -> Option<String> {
    let guidance = score.analysed.guidance.as_ref()?;
    guidance::thresholds(guidance, locale).filter(|_| guidance.high_risk.is_some() || guidance.source.is_some())
}

fn basis(score: &AnalysedScore, report: &Report, locale: Locale) -> String {
    let compared = if score.result.ancestry_adjusted {
        say!(
            locale,
            "Adjusted for ancestry: the percentile is among people of similar genetic ancestry.",
            "Corretto per ascendenza: il percentile è riferito a persone di ascendenza genetica simile.",
        )
    } else {
        let population = present(score.result.population.as_deref())
            .unwrap_or(locale.pick("not named by the score", "non indicata dal punteggio"));
        say!(locale, "Reference population: {population}.", "Popolazione di riferimento: {population}.")
    };
    let analysis = &report.analysis;
    let is_imputed = analysis.imputation.is_some()
        || analysis.genotypes.as_ref().is_some_and(|genotypes| genotypes.summary.source == GenotypeSource::Imputed);
    let imputed = if is_imputed { locale.pick(", measured or imputed", ", misurate o imputate") } else { "" };
    let used = coverage::used(score, locale);
    say!(locale, "{compared} Variants used{imputed}: {used}.", "{compared} Varianti utilizzate{imputed}: {used}.")
}

fn cautions(score: &Score, report: &Report, locale: Locale) -> Vec<String> {
    let mut cautions: Vec<_> = ancestry::cautions(score, report, locale).collect();
    if score.analysed.result.assumed_reference > 0 {
        let assumed = locale.count(score.analysed.result.assumed_reference);
        cautions.push(say!(
            locale,
            "Variants absent from the genotype file and assumed to equal the reference genome: {assumed}. Their \
             coverage was declared, not verified.",
            "Varianti assenti dal file dei genotipi e assunte uguali al genoma di riferimento: {assumed}. La loro \
             copertura è dichiarata, non verificata.",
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
