//! The ten-year cardiovascular risk, for the physician.

use aps_common::heart::{HeartResult, Race, RiskCategory};
use serde::Serialize;

use super::{
    Findings, heart_inputs,
    outcome::{Outcome, Score},
    score,
};
use crate::{
    locale::{Locale, say},
    parts::{Fact, Section, Statement, Tone},
    rounding::Estimate,
};

/// Each category, with the percentage that it starts at.
pub(super) const CATEGORIES: [(RiskCategory, f64); 4] = [
    (RiskCategory::Low, 0.0),
    (RiskCategory::Borderline, 5.0),
    (RiskCategory::Intermediate, 7.5),
    (RiskCategory::High, 20.0),
];

#[derive(Debug, Clone, Copy)]
pub(super) struct TenYearRisk {
    pub(super) percent: f64,
    pub(super) category: RiskCategory,
    /// A polygenic score is part of it.
    pub(super) combined: bool,
}

impl TenYearRisk {
    pub(super) fn all(heart: &HeartResult) -> Vec<Self> {
        let Some(estimate) = &heart.estimate else { return Vec::new() };
        let risk = |fraction: f64, category, combined| Self { percent: fraction * 100.0, category, combined };
        let combined = estimate.combined_risk.zip(estimate.combined_category);
        let combined = combined.map(|(fraction, category)| risk(fraction, category, true));
        [risk(estimate.risk, estimate.category, false)].into_iter().chain(combined).collect()
    }

    pub(super) fn in_100(&self, locale: Locale) -> String {
        locale.in_100(self.percent, &boundaries())
    }

    /// "12 in 100 (12.1%)".
    pub(super) fn in_full(&self, locale: Locale) -> String {
        // 23.46 is 23 in 100, which would look wrongly rounded beside 23.5%.
        let boundaries = [&boundaries()[..], &[self.percent.round() + 0.5]].concat();
        format!("{} ({}%)", self.in_100(locale), locale.tenths(self.percent, &boundaries))
    }

    pub(super) fn basis(&self, locale: Locale) -> &'static str {
        match self.combined {
            false => locale.pick("PCE alone", "Solo PCE"),
            true => locale.pick("PCE with the polygenic score", "PCE con il punteggio poligenico"),
        }
    }

    pub(super) fn tone(&self) -> Tone {
        if self.category == RiskCategory::High { Tone::High } else { Tone::Neutral }
    }
}

fn boundaries() -> [f64; 4] {
    CATEGORIES.map(|(_, from)| from)
}

pub(super) fn heading(locale: Locale) -> &'static str {
    locale.pick("Ten-year cardiovascular risk", "Rischio cardiovascolare a 10 anni")
}

pub(super) fn category(category: RiskCategory, locale: Locale) -> &'static str {
    match category {
        RiskCategory::Low => locale.pick("low", "basso"),
        RiskCategory::Borderline => "borderline",
        RiskCategory::Intermediate => locale.pick("intermediate", "intermedio"),
        RiskCategory::High => locale.pick("high", "elevato"),
    }
}

#[derive(Debug, Serialize)]
pub(super) struct HeartCard {
    pub(super) statement: Statement,
    tone: Tone,
    figures: Vec<Figure>,
    inputs: Section<Vec<Fact>>,
}

/// One risk, drawn as people in 100 beside the scale of categories.
#[derive(Debug, Serialize)]
struct Figure {
    basis: &'static str,
    words: String,
    people: f64,
    tone: Tone,
    scale: Vec<Step>,
}

#[derive(Debug, Serialize)]
struct Step {
    name: &'static str,
    range: &'static str,
    reached: bool,
}

pub(super) fn section(findings: &Findings, locale: Locale) -> Option<Section<HeartCard>> {
    let heart = findings.report.analysis.heart.as_ref()?;
    let risks = &findings.risks;
    let subject = say!(
        locale,
        "Atherosclerotic cardiovascular disease (ASCVD)",
        "Malattia cardiovascolare aterosclerotica (ASCVD)"
    );
    let statement = if risks.is_empty() {
        let not_normal = say!(
            locale,
            "This is not a low or normal result: the ten-year risk is unknown.",
            "Non si tratta di un risultato basso o normale: il rischio a 10 anni non è noto.",
        );
        Statement {
            subject,
            verdict: Outcome::Refused.verdict(locale).into(),
            sentences: vec![heart_inputs::refusal(heart, locale)],
            cautions: vec![not_normal],
        }
    } else {
        let score = findings.scores.iter().find(|score| heart.combined_with.as_deref() == Some(score.name()));
        Statement {
            subject,
            verdict: verdict(risks, locale),
            sentences: sentences(heart, risks, score, locale),
            cautions: cautions(heart, risks, score, locale),
        }
    };
    Some(Section {
        heading: heading(locale),
        content: HeartCard {
            statement,
            tone: risks.iter().map(TenYearRisk::tone).min().unwrap_or(Tone::Caution),
            figures: risks.iter().map(|risk| figure(risk, locale)).collect(),
            inputs: heart_inputs::section(heart, locale),
        },
    })
}

pub(super) fn verdict(risks: &[TenYearRisk], locale: Locale) -> String {
    let mut categories: Vec<_> = risks.iter().map(|risk| category(risk.category, locale)).collect();
    categories.dedup();
    match categories.as_slice() {
        [alone, combined] => say!(locale, "PCE {alone}, combined {combined}", "PCE {alone}, combinato {combined}"),
        _ => {
            let category = categories.concat();
            say!(locale, "Risk: {category}", "Rischio {category}")
        }
    }
}

fn figure(risk: &TenYearRisk, locale: Locale) -> Figure {
    let ranges = locale.pick(
        ["under 5%", "5 to <7.5%", "7.5 to <20%", "20% or more"],
        ["sotto il 5%", "da 5 a <7,5%", "da 7,5 a <20%", "20% o più"],
    );
    let steps = CATEGORIES.iter().zip(ranges).map(|(&(step, _), range)| Step {
        name: category(step, locale),
        range,
        reached: step == risk.category,
    });
    Figure {
        basis: risk.basis(locale),
        words: risk.in_100(locale),
        people: match Estimate::people(risk.percent, &boundaries()) {
            Estimate::About(people) => people,
            Estimate::Under(_) | Estimate::Over(_) => risk.percent,
        },
        tone: risk.tone(),
        scale: steps.collect(),
    }
}

fn sentences(heart: &HeartResult, risks: &[TenYearRisk], score: Option<&Score>, locale: Locale) -> Vec<String> {
    let mut sentences = vec![say!(
        locale,
        "Absolute ten-year risk of a first heart attack, stroke or coronary death, by the Pooled Cohort Equations (PCE).",
        "Rischio assoluto a 10 anni di primo infarto, ictus o morte coronarica, secondo le Pooled Cohort Equations (PCE).",
    )];
    let estimates = risks
        .iter()
        .map(|risk| format!("{}: {}, {}.", risk.basis(locale), risk.in_full(locale), category(risk.category, locale)));
    sentences.push(estimates.collect::<Vec<_>>().join(" "));
    sentences.push(if risks.iter().any(|risk| risk.combined) {
        let name = locale.recorded(heart.combined_with.as_ref());
        let effect = score.and_then(|score| score.analysed.meaning.effect.as_ref());
        let effect = effect.map(|effect| format!(" ({})", score::effect(effect, locale))).unwrap_or_default();
        say!(locale, "Score used: {name}{effect}.", "Punteggio utilizzato: {name}{effect}.")
    } else {
        say!(
            locale,
            "No polygenic score is part of this estimate.",
            "Questa stima non comprende alcun punteggio poligenico.",
        )
    });
    sentences
}

fn cautions(heart: &HeartResult, risks: &[TenYearRisk], score: Option<&Score>, locale: Locale) -> Vec<String> {
    let mut cautions = Vec::new();
    if heart.inputs.factors.race == Race::Other {
        cautions.push(say!(
            locale,
            "The PCE exist only for white and black adults. For race \"other\" the equations for white adults were \
             used, and the true risk may be higher or lower.",
            "Le PCE esistono solo per adulti bianchi e neri. Per l'etnia \"altra\" sono state usate le equazioni per \
             adulti bianchi: il rischio reale può essere maggiore o minore.",
        ));
    }
    if risks.iter().any(|risk| risk.combined) {
        cautions.push(say!(
            locale,
            "No guideline gives a formula for combining the PCE with a polygenic score. Read the combined figure \
             beside the PCE alone, not in its place.",
            "Nessuna linea guida indica una formula per combinare le PCE con un punteggio poligenico. Il valore \
             combinato va letto accanto a quello delle sole PCE e non lo sostituisce.",
        ));
        if score.is_some_and(Score::is_unadjusted) {
            cautions.push(say!(
                locale,
                "The combined figure rests on a score that is not ancestry-adjusted.",
                "Il valore combinato si basa su un punteggio senza correzione per ascendenza.",
            ));
        }
    }
    cautions
}
