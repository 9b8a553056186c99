use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use aps_common::{
    Build,
    score::{Ambiguous, DEFAULT_MIN_OVERLAP, HaploidCount, RatioWeights, ScoreResult, ScoreSettings},
};
use aps_pipelines::{
    Input,
    score::{self, Prepared},
    vcf,
};

use super::output;

#[derive(clap::Args)]
pub(super) struct Score {
    /// A PGS Catalog or CanRisk scoring file; repeat it, or list several before the VCF
    #[arg(long = "score", value_name = "FILE", required = true)]
    scores: Vec<PathBuf>,
    /// The genome build of whichever input states none: GRCh37 or GRCh38
    #[arg(long)]
    build: Option<Build>,
    /// The share of a score's variants that must be usable
    #[arg(long, value_name = "SHARE", default_value_t = DEFAULT_MIN_OVERLAP)]
    min_overlap: f64,
    /// What to do with A/T and C/G sites [default: keep for CanRisk files, drop for others]
    #[arg(long, value_name = "keep|drop")]
    ambiguous: Option<Ambiguous>,
    /// Count a haploid call as 0 or 2 copies, or as 0 or 1
    #[arg(long, value_name = "doubled|single", default_value_t = HaploidCount::Doubled)]
    haploid: HaploidCount,
    /// Whose frequencies give the percentile, where a file has them by group
    #[arg(long, value_name = "GROUP")]
    population: Option<String>,
    /// What the weights are, in a file that types them as odds or hazard ratios
    #[arg(long, value_name = "logarithms|ratios")]
    ratio_weights: Option<RatioWeights>,
    /// List each variant that was left out, and why, in this file
    #[arg(long, value_name = "FILE")]
    left_out: Option<PathBuf>,
    /// VCF, gVCF or BCF; plain, gzip or bgzip
    #[arg(value_name = "VCF", required = true)]
    files: Vec<PathBuf>,
}

impl Score {
    pub(super) fn execute(self, as_json: bool) -> anyhow::Result<()> {
        let (vcf, more_scores) = self.files.split_last().context("name a VCF")?;
        let vcf = Input::at(vcf);
        let header = vcf::read_header(File::open(&vcf.path).with_context(|| vcf.name.clone())?, &vcf.name)?;
        let paths: Vec<_> = self.scores.iter().chain(more_scores).collect();
        let scores = paths.iter().map(|path| score::Score::read(&Input::at(path))).collect::<Result<Vec<_>, _>>()?;
        self.check_options_apply(&scores, &header, &vcf)?;

        let mut prepared = Vec::new();
        for (score, path) in scores.into_iter().zip(paths) {
            let name = score.info().catalog_id.clone().unwrap_or_else(|| stem(path));
            let settings = self.settings(&score);
            prepared.push(Prepared::new(score, &name, &settings)?);
        }
        let create = |path: &PathBuf| File::create(path).with_context(|| format!("cannot write {}", path.display()));
        let mut left_out = self.left_out.as_ref().map(create).transpose()?;
        let results = output::with_progress("Scoring", |progress| {
            let left_out = left_out.as_mut().map(|file| file as &mut dyn Write);
            score::score_file(&vcf, header.build.or(self.build), &Vec::from_iter(&prepared), left_out, progress)
        })?;

        if as_json { output::print_json(&results) } else { output::print_table(&table(&results)) }?;
        report_refusals(&results, prepared.len(), &vcf)
    }

    /// An option that changes nothing was probably meant to.
    fn check_options_apply(&self, scores: &[score::Score], header: &vcf::Header, vcf: &Input) -> anyhow::Result<()> {
        if let (Some(given), Some(stated)) = (self.build, header.build) {
            let is_for_a_score = scores.iter().any(|score| score.info().build.is_none());
            ensure!(
                given == stated || is_for_a_score,
                "{}: --build is {given}, but its header says {stated}",
                vcf.name
            );
        }
        let has_groups = scores.iter().any(|score| !score.info().populations.is_empty());
        ensure!(
            self.population.is_none() || has_groups,
            "--population was given, but no score has frequencies by group"
        );
        let has_ratios = scores.iter().any(score::Score::has_ratio_weights);
        ensure!(
            self.ratio_weights != Some(RatioWeights::Ratios) || has_ratios,
            "--ratio-weights is ratios, but no score has OR or HR as its weight_type"
        );
        Ok(())
    }

    fn settings(&self, score: &score::Score) -> ScoreSettings {
        let info = score.info();
        ScoreSettings {
            ambiguous: self.ambiguous.unwrap_or(ScoreSettings::defaults_for(info.format).ambiguous),
            min_overlap: self.min_overlap,
            haploid: self.haploid,
            build: self.build,
            population: self.population.clone().filter(|_| !info.populations.is_empty()),
            ratio_weights: self.ratio_weights,
        }
    }
}

/// The name of `height.txt.gz` is `height`.
fn stem(path: &Path) -> String {
    let is_compressed = path.extension().is_some_and(|extension| extension == "gz" || extension == "bgz");
    let path = if is_compressed { path.with_extension("") } else { path.to_owned() };
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn table(results: &[ScoreResult]) -> Vec<[String; 9]> {
    let number = |value: Option<f64>, digits: usize| value.map_or("-".into(), |value| format!("{value:.digits$}"));
    let heading = ["sample", "score", "sum", "matched", "total", "z", "percentile", "population", "left out"];
    let rows = results.iter().map(|result| {
        let left_out: Vec<_> = result.left_out.iter().map(|out| format!("{} {}", out.variants, out.reason)).collect();
        let population = match (&result.population, result.percentile) {
            (_, None) => "-".into(),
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
fn report_refusals(results: &[ScoreResult], scores: usize, vcf: &Input) -> anyhow::Result<()> {
    let mut lines = Vec::new();
    for score in 0..scores {
        let mut refused = results.iter().skip(score).step_by(scores).filter_map(|r| Some((r, r.refusal.as_ref()?)));
        let Some((ScoreResult { sample, score, .. }, refusal)) = refused.next() else { continue };
        let others = match refused.count() {
            0 => String::new(),
            others => format!(" (and {others} more)"),
        };
        lines.push(format!("{}: {score} was refused for {sample}{others}. {}", vcf.name, refusal.message));
    }
    if lines.is_empty() { Ok(()) } else { bail!(lines.join("\n")) }
}
