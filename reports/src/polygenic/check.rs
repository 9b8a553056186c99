//! An analysis that contradicts itself gets no report: either half of it could be the wrong one.

use aps_common::{
    heart::HeartResult,
    report::{AnalysedScore, Analysis},
};

use super::heart::{CATEGORIES, TenYearRisk};
use crate::Error;

pub(crate) fn check(analysis: &Analysis) -> Result<(), Error> {
    analysis.scores.iter().try_for_each(check_score)?;
    analysis.heart.iter().try_for_each(check_heart)
}

fn check_score(score: &AnalysedScore) -> Result<(), Error> {
    let AnalysedScore { result, meaning, .. } = score;
    let effect = meaning.effect.as_ref().map(|effect| effect.per_sd);
    let figures = [result.sum, result.z, result.variance_covered, score.relative_risk, effect];
    require(figures.into_iter().flatten().all(f64::is_finite), "a score has a figure that is not a number")?;
    let mut percentiles = [result.percentile, meaning.high_percentile].into_iter().flatten();
    require(percentiles.all(|value| (0.0..=100.0).contains(&value)), "a percentile is not between 0 and 100")?;
    require(result.matched <= result.total, "a score used more variants than it has")?;
    let reaches = result.percentile.zip(meaning.high_percentile).map(|(percentile, cut_off)| percentile >= cut_off);
    require(score.high.is_none() || score.high == reaches, "a score's call does not follow from its cut-off")
}

fn check_heart(heart: &HeartResult) -> Result<(), Error> {
    let Some(estimate) = &heart.estimate else { return Ok(()) };
    let in_range = heart.out_of_range.is_empty() && heart.inputs.out_of_range().is_empty();
    require(in_range, "a ten-year risk rests on an input that is out of range")?;
    let paired = estimate.combined_risk.is_some() == estimate.combined_category.is_some();
    require(paired, "the combined risk and its category do not come together")?;
    TenYearRisk::all(heart).iter().try_for_each(|risk| {
        require((0.0..=100.0).contains(&risk.percent), "a ten-year risk is not between 0 and 1")?;
        let category = CATEGORIES.iter().rfind(|(_, from)| risk.percent >= *from).map(|(category, _)| *category);
        require(category == Some(risk.category), "a ten-year risk is not in its category")
    })
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Inconsistent(otherwise)) }
}
