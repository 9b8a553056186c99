//! An order's genotypes and clinical inputs to an analysis.

use std::io::Write;

use aps_common::{
    heart::{HeartResult, PceInputs},
    report::AnalysedScore,
    score::{EffectMeasure, ScoreResult},
};
use aps_lab::{
    analyses::{self, Findings},
    references::{ScoreDetails, ScoreReference},
};
use aps_pipelines::{
    heart::{self, Polygenic},
    score,
};
use flate2::{Compression, write::GzEncoder};
use tokio::task::spawn_blocking;

use super::{Failure, Job};

pub(super) async fn run(job: &Job) -> Result<(), Failure> {
    let lab = &job.bench.lab;
    let Some(inputs) = analyses::inputs(lab, &job.claim).await? else { return Ok(()) };
    let folder = job.bench.scratch.for_job()?;
    let mut prepared = Vec::new();
    for (reference, file) in &inputs.scores {
        prepared.push(job.bench.scores.get(job, reference, file, folder.path()).await?);
    }
    let bcf = job.fetch(&inputs.bcf, folder.path()).await?.path;
    let (summary, progress) = (inputs.genotypes.summary.clone(), job.progress.clone());
    let results = spawn_blocking(move || {
        let prepared: Vec<&score::Prepared> = prepared.iter().map(AsRef::as_ref).collect();
        let scored = score::score_set(&bcf, &summary, &prepared, &progress)?;
        let with_table = |(scored, prepared): (score::Scored, &&score::Prepared)| {
            let mut table = std::io::BufWriter::new(GzEncoder::new(Vec::new(), Compression::fast()));
            scored.write_left_out(prepared, &mut table)?;
            table.flush()?;
            Ok((scored.result, table.into_inner().map_err(|error| error.into_error())?.finish()?))
        };
        scored.into_iter().zip(&prepared).map(with_table).collect::<Result<Vec<_>, Failure>>()
    })
    .await??;

    let mut scores = Vec::new();
    for ((result, left_out), (reference, _)) in results.into_iter().zip(&inputs.scores) {
        scores.push((with_meaning(result, reference), lab.storage().put_bytes("left_out.tsv.gz", left_out).await?));
    }
    let heart = inputs.heart.clone().map(|heart| assess_heart(heart, scores.iter().map(|(score, _)| score)));
    Ok(analyses::commit(lab, &job.claim, inputs, Findings { scores, heart }).await?)
}

fn with_meaning(result: ScoreResult, reference: &ScoreReference) -> AnalysedScore {
    let ScoreDetails { info, settings, meaning } = reference.details.clone();
    AnalysedScore {
        relative_risk: result.z.zip(meaning.effect.as_ref()).map(|(z, effect)| score::relative_risk(z, effect.per_sd)),
        high: result.percentile.zip(meaning.high_percentile).map(|(percentile, cut_off)| percentile >= cut_off),
        result,
        version: reference.version,
        checksum: reference.checksum.clone(),
        info,
        settings,
        meaning,
    }
}

/// The PCE, combined with the order's first coronary score that has a z and a cited hazard ratio.
fn assess_heart<'a>(inputs: PceInputs, scores: impl Iterator<Item = &'a AnalysedScore>) -> HeartResult {
    let coronary = scores.filter(|score| score.meaning.coronary).find_map(|score| {
        let effect = score.meaning.effect.as_ref().filter(|effect| effect.measure == EffectMeasure::HazardRatio)?;
        Some((score.result.score.clone(), Polygenic { z: score.result.z?, hazard_ratio: effect.per_sd }))
    });
    let (combined_with, polygenic) = coronary.unzip();
    match heart::pce(&inputs, polygenic) {
        Ok(estimate) => HeartResult { inputs, estimate: Some(estimate), out_of_range: Vec::new(), combined_with },
        Err(faults) => {
            let out_of_range = faults.into_iter().map(|fault| fault.field.to_owned()).collect();
            HeartResult { inputs, estimate: None, out_of_range, combined_with: None }
        }
    }
}
