//! How much of each score was measured, and why the rest was not.

use aps_common::{
    genotypes::{Absence, GenotypeSource},
    report::{AnalysedGenotypes, AnalysedScore},
    score::{LeftOutReason, RefusalKind, ScoreResult},
};
use serde::Serialize;

use super::{Findings, outcome::Score};
use crate::{
    frame,
    locale::{Locale, say},
    parts::{Row, Section, Table, Tone},
    rounding,
};

#[derive(Debug, Serialize)]
pub(super) struct Coverage {
    genotypes: String,
    scores: Table,
}

pub(super) fn section(findings: &Findings, locale: Locale) -> Option<Section<Coverage>> {
    let genotypes = match &findings.report.analysis.genotypes {
        Some(analysed) => genotypes(analysed, locale),
        None if findings.scores.is_empty() => return None,
        None => say!(locale, "Genotypes: not recorded.", "Genotipi: non registrati."),
    };
    let scores = Table {
        columns: locale
            .pick(vec!["Score", "Variants used", "Left out"], vec!["Punteggio", "Varianti utilizzate", "Escluse"]),
        rows: findings.scores.iter().map(|score| row(score, locale)).collect(),
    };
    Some(Section { heading: locale.pick("Coverage", "Copertura"), content: Coverage { genotypes, scores } })
}

/// "2,019 of 2,263 (89.2%)".
pub(super) fn used(score: &AnalysedScore, locale: Locale) -> String {
    let ScoreResult { matched, total, .. } = score.result;
    let share = locale.decimal(rounding::share(matched as f64 / total.max(1) as f64, score.settings.min_overlap), 1);
    let (matched, total) = (locale.count(matched), locale.count(total));
    say!(locale, "{matched} of {total} ({share}%)", "{matched} su {total} ({share}%)")
}

fn genotypes(genotypes: &AnalysedGenotypes, locale: Locale) -> String {
    let summary = &genotypes.summary;
    let source = match summary.source {
        GenotypeSource::Vcf => "VCF",
        GenotypeSource::Gvcf => "gVCF",
    };
    let (build, rate) = (summary.build, frame::call_rate(genotypes, locale));
    let [called, sites, bases] =
        [summary.qc.called, summary.qc.sites, summary.qc.measured_bases].map(|count| locale.count(count));
    let absence = match summary.absence {
        Absence::Unmeasured => say!(
            locale,
            "A position without a record counts as not measured.",
            "Una posizione assente dal file è considerata non misurata.",
        ),
        Absence::ReferenceInRegions => say!(
            locale,
            "A position without a record counts as reference inside the measured regions ({bases} bases), and as not \
             measured outside them.",
            "Una posizione assente dal file è considerata uguale al riferimento nelle regioni misurate ({bases} basi) \
             e non misurata al di fuori.",
        ),
    };
    say!(
        locale,
        "Genotypes from a {source} on {build}: {called} of {sites} sites called, call rate {rate}. {absence}",
        "Genotipi da {source} su {build}: {called} siti genotipizzati su {sites}, call rate {rate}. {absence}",
    )
}

fn row(score: &Score, locale: Locale) -> Row {
    let result = &score.analysed.result;
    let mut usage = vec![used(score.analysed, locale)];
    if let Some(fraction) = result.variance_covered {
        let share = locale.decimal(rounding::share(fraction, 1.0), 1);
        usage.push(say!(locale, "{share}% of the score's variance", "{share}% della varianza del punteggio"));
    }
    if result.flipped > 0 {
        let flipped = locale.count(result.flipped);
        usage.push(say!(locale, "{flipped} on the opposite strand", "{flipped} sul filamento opposto"));
    }
    Row {
        cells: vec![score.name().into(), usage.join("\n"), left_out(result, locale)],
        tone: if result.refusal.is_some() { Tone::Caution } else { Tone::Neutral },
    }
}

fn left_out(result: &ScoreResult, locale: Locale) -> String {
    let mut causes: Vec<_> = result.left_out.iter().map(|left| (reason(left.reason, locale), left.variants)).collect();
    let unexplained = causes
        .iter()
        .fold(result.total.saturating_sub(result.matched), |rest, (_, variants)| rest.saturating_sub(*variants));
    let cause = match result.refusal.as_ref().map(|refusal| refusal.kind) {
        Some(RefusalKind::Build) => locale.pick("On another genome build", "Su un altro assemblaggio genomico"),
        _ => locale.pick("Reason not recorded", "Motivo non registrato"),
    };
    causes.push((cause, unexplained));
    causes.retain(|(_, variants)| *variants > 0);
    if causes.is_empty() {
        return say!(locale, "none", "nessuna");
    }
    causes
        .iter()
        .map(|(cause, variants)| format!("{cause}: {}", locale.count(*variants)))
        .collect::<Vec<_>>()
        .join("\n")
}

fn reason(reason: LeftOutReason, locale: Locale) -> &'static str {
    match reason {
        LeftOutReason::NotMeasured => locale.pick("Not measured", "Non misurate"),
        LeftOutReason::NoCall => locale.pick("No genotype call", "Genotipo non determinato"),
        LeftOutReason::Filtered => locale.pick("Failed quality filters", "Filtri di qualità non superati"),
        LeftOutReason::OtherAlleles => locale.pick("Other alleles at the site", "Alleli diversi nel sito"),
        LeftOutReason::Ambiguous => locale.pick("Strand ambiguous (A/T, C/G)", "Filamento ambiguo (A/T, C/G)"),
        LeftOutReason::Duplicate => locale.pick("Duplicated in the score", "Duplicate nel punteggio"),
        LeftOutReason::Conflicting => locale.pick("Conflicting records", "Dati discordanti"),
        LeftOutReason::ReferenceUnknown => locale.pick("Reference allele unknown", "Allele di riferimento non noto"),
        LeftOutReason::NoPosition => locale.pick("No position in the score", "Senza posizione nel punteggio"),
        LeftOutReason::NotSimpleVariant => {
            locale.pick("HLA type, haplotype or interaction", "Tipo HLA, aplotipo o interazione")
        }
    }
}
