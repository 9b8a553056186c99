//! From totals to a result: the overlap gate, the percentile, and what was left out.

use std::{
    io::{self, BufWriter, Write},
    sync::Arc,
};

use aps_common::{
    Build,
    score::{LeftOut, LeftOutReason, PercentileBasis, Refusal, RefusalKind, ScoreResult},
};

use super::{
    Prepared,
    table::{Model, Row},
    tally::{Tally, Totals},
};
use crate::{chromosome::Site, normal};

const LEFT_OUT_COLUMNS: &str = "line\tchrom\tpos\teffect_allele\tother_allele\treason";
/// So many common variants, none of them homozygous for the reference, mean that the file lists only variants.
const VARIANTS_ONLY_EVIDENCE: u64 = 20;

const REASONS: [LeftOutReason; 10] = {
    use LeftOutReason::*;
    [
        NotMeasured,
        NoCall,
        Filtered,
        OtherAlleles,
        Ambiguous,
        Duplicate,
        Conflicting,
        NoPosition,
        NotSimpleVariant,
        ReferenceUnknown,
    ]
};

/// What became of a row for all samples alike, as a byte that threads can share.
pub(super) struct RowState;

impl RowState {
    pub(super) const UNSEEN: u8 = 0;
    pub(super) const COUNTED: u8 = 1;

    pub(super) fn left_out(reason: LeftOutReason) -> u8 {
        2 + reason as u8
    }

    fn reason(state: u8, row: &Row) -> Option<LeftOutReason> {
        match state {
            Self::COUNTED => None,
            Self::UNSEEN if row.model == Model::NotSimple => Some(LeftOutReason::NotSimpleVariant),
            Self::UNSEEN if row.site == Site::NOWHERE => Some(LeftOutReason::NoPosition),
            Self::UNSEEN => Some(LeftOutReason::NotMeasured),
            _ => REASONS.into_iter().find(|&reason| Self::left_out(reason) == state),
        }
    }
}

/// One score of one sample, with what is needed to list the variants that were left out.
#[derive(Debug, Clone)]
pub struct Scored {
    pub result: ScoreResult,
    states: Arc<[u8]>,
    /// Rows that were left out for this sample's own call, sorted by number.
    own: Vec<(u32, LeftOutReason)>,
}

impl Scored {
    /// Writes a line for each variant that was left out, in the order of the scoring file.
    pub fn write_left_out(&self, score: &Prepared, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(out, "{LEFT_OUT_COLUMNS}")?;
        self.write_rows("", score, &mut out)?;
        out.flush()
    }

    fn write_rows(&self, prefix: &str, score: &Prepared, out: &mut impl Write) -> io::Result<()> {
        if (&score.name, score.table.rows.len()) != (&self.result.score, self.states.len()) {
            return Err(io::Error::other("the result is that of another score"));
        }
        let own =
            |row: &Row| self.own.binary_search_by_key(&row.number, |own| own.0).ok().map(|found| self.own[found].1);
        let rows = score.table.rows.iter().zip(&*self.states);
        let mut rows: Vec<_> =
            rows.filter_map(|(row, &state)| Some((row, RowState::reason(state, row).or_else(|| own(row))?))).collect();
        rows.sort_unstable_by_key(|(row, _)| row.number);
        for (row, reason) in rows {
            match row.site.chromosome() {
                Some(chromosome) => {
                    write!(out, "{prefix}{}\t{chromosome}\t{}\t", row.line, score.table.stated_position(row))?
                }
                None => write!(out, "{prefix}{}\t\t\t", row.line)?,
            }
            let (effect, other) = score.table.alleles(row);
            writeln!(out, "{}\t{}\t{reason}", effect.escape_ascii(), other.escape_ascii())?;
        }
        Ok(())
    }
}

pub(super) fn write_all_left_out(samples: &[Vec<Scored>], scores: &[&Prepared], out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    writeln!(out, "sample\tscore\t{LEFT_OUT_COLUMNS}")?;
    for (scored, score) in samples.iter().flat_map(|sample| sample.iter().zip(scores)) {
        scored.write_rows(&format!("{}\t{}\t", scored.result.sample, score.name), score, &mut out)?;
    }
    out.flush()
}

/// One score's result for each sample, from each thread's tally.
pub(super) fn conclude(
    score: &Prepared,
    build: Build,
    samples: &[String],
    states: Arc<[u8]>,
    mut tallies: Vec<&mut Tally>,
) -> Vec<Scored> {
    let mut shared = [0; REASONS.len()];
    for reason in states.iter().zip(&score.table.rows).filter_map(|(&state, row)| RowState::reason(state, row)) {
        shared[reason as usize] += 1;
    }
    let scored = samples.iter().enumerate().map(|(number, sample)| {
        let (mut totals, mut has_reference_call, mut own) = (Totals::default(), false, Vec::new());
        for tally in &mut tallies {
            totals.add(&tally.totals(number), 1);
            has_reference_call |= tally.has_reference_call[number];
            own.extend(tally.left_out.get_mut(number).map(std::mem::take).unwrap_or_default());
        }
        own.sort_unstable();
        let left_out = REASONS.into_iter().map(|reason| {
            let own = match reason {
                LeftOutReason::NoCall => totals.no_call,
                LeftOutReason::Filtered => totals.filtered,
                LeftOutReason::Conflicting => totals.conflicting,
                _ => 0,
            };
            LeftOut { reason, variants: shared[reason as usize] + own as u64 }
        });
        let mut result = ScoreResult {
            sample: sample.clone(),
            score: score.name.clone(),
            sum: None,
            matched: totals.matched as u64,
            total: states.len() as u64,
            z: None,
            percentile: None,
            population: None,
            percentile_basis: None,
            ancestry_adjusted: false,
            variance_covered: (score.whole.variance > 0).then(|| totals.covered as f64 / score.whole.variance as f64),
            flipped: totals.flipped as u64,
            left_out: left_out.filter(|left_out| left_out.variants > 0).collect(),
            refusal: None,
        };
        let standing = standing(score, &totals);
        result.refusal = refusal(score, build, &result, standing.is_some(), has_reference_call);
        if result.refusal.is_none() {
            result.sum = Some(totals.sum as f64 / score.scale);
            if let Some((z, basis)) = standing {
                (result.z, result.percentile) = (Some(z), Some(100.0 * normal::cdf(z)));
                (result.percentile_basis, result.population) = (Some(basis), score.population.clone());
            }
        }
        Scored { result, states: states.clone(), own }
    });
    scored.collect()
}

/// The sum in standard deviations from the population's mean, if like can be compared with like.
fn standing(score: &Prepared, totals: &Totals) -> Option<(f64, PercentileBasis)> {
    let value = |units: i64| units as f64 / score.scale;
    if let Some((mean, sd)) = score.stated {
        // The stated figures are the whole score's, so each variant left out is filled with its mean term.
        if score.has_every_frequency {
            return Some(((value(totals.sum - totals.mean + score.whole.mean) - mean) / sd, PercentileBasis::Stated));
        }
        if totals.matched as usize == score.table.rows.len() {
            return Some(((value(totals.sum) - mean) / sd, PercentileBasis::Stated));
        }
    }
    let sd = (totals.variance as f64 / score.variance_scale).sqrt();
    (sd > 0.0).then(|| (value(totals.sum - totals.mean) / sd, PercentileBasis::Frequencies))
}

fn refusal(
    score: &Prepared,
    build: Build,
    result: &ScoreResult,
    has_percentile: bool,
    has_reference_call: bool,
) -> Option<Refusal> {
    if score.build != build {
        let message = format!(
            "The score is on {} and the genotypes are on {build}. Use the score's file for {build}, or genotypes on {}.",
            score.build, score.build
        );
        return Some(Refusal { kind: RefusalKind::Build, message });
    }
    let ScoreResult { matched, total, .. } = *result;
    let has = |reason| result.left_out.iter().any(|left_out| left_out.reason == reason);
    let lists_variants_only =
        has(LeftOutReason::NotMeasured) && !has_reference_call && matched >= VARIANTS_ONLY_EVIDENCE;
    let message = if matched == 0 || (matched as f64 / total as f64) < score.min_overlap {
        // Rounded down, so that a near miss does not read as enough.
        let percent = (matched * 1000 / total) as f64 / 10.0;
        let needed = match (score.min_overlap * 1000.0).round() / 10.0 {
            0.0 => "at least one".to_owned(),
            percent => format!("{percent}%"),
        };
        let commonest = result.left_out.iter().max_by_key(|left_out| left_out.variants)?.reason;
        let advice = if lists_variants_only && commonest == LeftOutReason::NotMeasured {
            VARIANTS_ONLY
        } else {
            advice(commonest)
        };
        format!(
            "Only {matched} of the score's {total} variants ({percent}%) could be used, below the minimum overlap of {needed}. {advice}"
        )
    } else if has_percentile && (lists_variants_only || has(LeftOutReason::ReferenceUnknown)) {
        // What is missing is then just where the person has the reference, and no mean can stand in for that.
        let advice = if lists_variants_only { VARIANTS_ONLY } else { advice(LeftOutReason::ReferenceUnknown) };
        format!(
            "The overlap is one-sided: a percentile from {matched} of the score's {total} variants would be biased. {advice}"
        )
    } else {
        return None;
    };
    Some(Refusal { kind: RefusalKind::Overlap, message })
}

const VARIANTS_ONLY: &str = "The file seems to list only the sites where the person differs from the reference, \
     and an absent site cannot be taken as reference. Use a VCF with a genotype at every site of the score.";

/// What would help when this is why most variants were left out.
fn advice(reason: LeftOutReason) -> &'static str {
    match reason {
        LeftOutReason::NotMeasured => {
            "Most of the others are not in the genotypes. Check that the genome build is right and that every \
             chromosome is there. Array and exome data need imputing first, or a score made for their sites."
        }
        LeftOutReason::NoCall | LeftOutReason::Filtered => {
            "Most of the others have no call, or one that failed its filters. Genotype the sample again."
        }
        LeftOutReason::OtherAlleles => {
            "Most of the others have different alleles in the genotypes. Check that the genome build is right."
        }
        LeftOutReason::Ambiguous => {
            "Most of the others are A/T or C/G sites. They can be kept if the score and the genotypes are both \
             known to be on the forward strand."
        }
        LeftOutReason::Conflicting => "Most of the others have calls that disagree. Check how the file was merged.",
        LeftOutReason::Duplicate | LeftOutReason::NoPosition | LeftOutReason::NotSimpleVariant => {
            "Most of the others are repeated in the scoring file, have no position there, or are not simple \
             variants. Use its harmonised file, or another score."
        }
        LeftOutReason::ReferenceUnknown => {
            "Sites inside a gVCF's reference blocks cannot be counted, because the scoring file does not say which \
             allele is the reference. Genotype the gVCF at the score's sites, and use that VCF."
        }
    }
}
