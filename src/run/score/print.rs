//! What `aps run score` prints.

use anyhow::bail;
use aps_common::{
    ancestry::{AdjustmentObstacle, Ancestry, AncestryDoubt},
    score::ScoreResult,
};
use aps_pipelines::Input;
use serde::Serialize;

use crate::run::output;

/// One score of one sample.
#[derive(Serialize)]
pub(super) struct Line {
    #[serde(flatten)]
    pub(super) result: ScoreResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ancestry: Option<Ancestry>,
}

pub(super) fn results(lines: &[Line], as_json: bool) -> std::io::Result<()> {
    if as_json { output::print_json(lines) } else { output::print_table(&table(lines)) }
}

/// Says on standard error why there is no adjusted z, although there is a panel. The input is not at fault.
pub(super) fn doubts(lines: &[Line], vcf: &Input) {
    let mut told = std::collections::HashSet::new();
    for Line { result: ScoreResult { sample, score, adjustment, total, .. }, ancestry } in lines {
        let cause = match (ancestry.as_ref().and_then(|ancestry| ancestry.doubt), adjustment) {
            (Some(AncestryDoubt::TooFewSites), _) => format!("{sample} has too few of the panel's sites for a z"),
            (Some(AncestryDoubt::VariantsOnly), _) => format!(
                "{sample} has no z, as only variants are listed; see --whole-genome, --callable and --reference"
            ),
            (Some(AncestryDoubt::FarFromGroups), _) => format!("{sample} is far from every group, and has no z"),
            (None, None) => continue,
            (None, Some(adjustment)) => match adjustment.obstacle {
                Some(AdjustmentObstacle::PanelLacksVariants) => {
                    format!("{score} is not adjusted: the panel has {} of its {total} variants", adjustment.in_panel)
                }
                Some(AdjustmentObstacle::NoChain) => {
                    format!("{score} is not adjusted: it needs a --chain to the panel's build")
                }
                Some(AdjustmentObstacle::NoFit) => format!("{score} is not adjusted: it hardly varies in the panel"),
                Some(AdjustmentObstacle::Doubt) | None => continue,
            },
        };
        if told.insert(cause.clone()) {
            eprintln!("{}: {cause}", vcf.name);
        }
    }
}

fn table(lines: &[Line]) -> Vec<[String; 9]> {
    let number = |value: Option<f64>, digits: usize| value.map_or("-".into(), |value| format!("{value:.digits$}"));
    let heading = ["sample", "score", "sum", "matched", "total", "z", "percentile", "population", "left out"];
    let rows = lines.iter().map(|Line { result, ancestry }| {
        let left_out: Vec<_> = result.left_out.iter().map(|out| format!("{} {}", out.variants, out.reason)).collect();
        let population = match (&result.population, result.percentile) {
            (_, None) => ancestry.as_ref().and_then(|found| found.doubt).map_or("-".into(), |doubt| doubt.to_string()),
            (Some(group), _) if result.ancestry_adjusted => {
                match ancestry.as_ref().is_some_and(|found| found.between_groups) {
                    true => format!("between groups, nearest {group}"),
                    false => group.clone(),
                }
            }
            (Some(group), _) => format!("{group}, not ancestry-adjusted"),
            (None, _) => "not ancestry-adjusted".into(),
        };
        [
            result.sample.clone(),
            result.score.clone(),
            if result.refusal.is_some() { "refused".into() } else { number(result.sum, 6) },
            result.matched.to_string(),
            result.total.to_string(),
            number(result.z, 3),
            number(result.percentile, 1),
            population,
            left_out.join(", "),
        ]
    });
    [heading.map(String::from)].into_iter().chain(rows).collect()
}

/// Fails with a line for each score that was refused, however many samples it was refused for.
pub(super) fn refusals(results: &[Line], scores: usize, vcf: &Input) -> anyhow::Result<()> {
    let mut lines = Vec::new();
    for score in 0..scores {
        let mut refused = results
            .iter()
            .skip(score)
            .step_by(scores)
            .filter_map(|Line { result, .. }| Some((result, result.refusal.as_ref()?)));
        let Some((ScoreResult { sample, score, .. }, refusal)) = refused.next() else { continue };
        let others = match refused.count() {
            0 => String::new(),
            others => format!(" (and {others} more)"),
        };
        lines.push(format!("{}: {score} was refused for {sample}{others}. {}", vcf.name, refusal.message));
    }
    if lines.is_empty() { Ok(()) } else { bail!(lines.join("\n")) }
}
