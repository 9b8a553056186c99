//! Polygenic scores: reading a scoring file, matching it to genotypes, and placing the sum in a population.

mod alleles;
mod columns;
mod file;
mod locus;
mod outcome;
mod pass;
mod preamble;
mod prepared;
mod table;
mod tally;

use std::{
    io::{self, Write},
    path::Path,
};

use aps_common::{
    Build,
    genotypes::GenotypeSummary,
    score::{ScoreChoices, ScoreInfo, ScoreResult, ScoreSettings},
};

pub use file::Score;
pub use outcome::Scored;
pub use prepared::Prepared;

use crate::{Error, Input, Progress, Result};

/// Reads a scoring file as a worker will, so that one that cannot be used is refused before it is installed.
pub fn vet(file: &Input, name: &str, choices: ScoreChoices) -> Result<(ScoreInfo, ScoreSettings)> {
    let score = Score::read(file)?;
    let info = score.info().clone();
    let settings = choices.settle(info.format);
    Prepared::new(score, name, &settings)?;
    Ok((info, settings))
}

/// Applies scores to a genotype set. The results are in the order of `scores`.
pub fn score_set(
    set_bcf: &Path,
    summary: &GenotypeSummary,
    scores: &[&Prepared],
    progress: &Progress,
) -> Result<Vec<Scored>> {
    let input = Input { path: set_bcf.to_owned(), name: "the stored genotypes".into() };
    let samples = pass::score(&input, Some(summary.build), scores, true, progress).map_err(Error::into_ours)?;
    match <[_; 1]>::try_from(samples) {
        Ok([scored]) if scored.iter().all(|scored| scored.result.sample == summary.sample) => Ok(scored),
        _ => Err(Error::io(&input.name, io::Error::other("they are not those of this sample alone"))),
    }
}

/// Applies scores to every sample of a VCF or BCF, as [`score_set`] would to their sets. The results go by sample.
///
/// `left_out` gets the table of [`Scored::write_left_out`], with the sample and the score as its first columns.
pub fn score_file(
    vcf: &Input,
    build: Option<Build>,
    scores: &[&Prepared],
    left_out: Option<&mut dyn Write>,
    progress: &Progress,
) -> Result<Vec<ScoreResult>> {
    let samples = pass::score(vcf, build, scores, left_out.is_some(), progress)?;
    if let Some(out) = left_out {
        outcome::write_all_left_out(&samples, scores, out)
            .map_err(|cause| Error::io("listing what was left out", cause))?;
    }
    Ok(samples.into_iter().flatten().map(|scored| scored.result).collect())
}

/// The risk at `z` against the population's mean risk, for a score with this ratio per standard deviation.
pub fn relative_risk(z: f64, per_sd: f64) -> f64 {
    let b = libm::log(per_sd);
    libm::exp(b * z - b * b / 2.0)
}

#[cfg(test)]
mod tests;
