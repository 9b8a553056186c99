//! `aps reference`.

use std::path::{Path, PathBuf};

use anyhow::bail;
use aps_common::{
    Build, Sex,
    score::{Ambiguous, Effect, EffectMeasure, HaploidCount, RatioWeights, ScoreChoices, ScoreMeaning},
};
use aps_lab::{
    Lab,
    access::Caller,
    references::{self, ScoreDetails, ScoreReference},
};
use aps_pipelines::{Input, score};

use crate::settings::{Settings, with_lab};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Add a reference from files; a name that exists gets its next version
    Add {
        kind: Kind,
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// What orders and reports call it
        #[arg(long)]
        name: String,
        #[command(flatten)]
        score: Box<ScoreOptions>,
    },
    /// List every version of every reference
    List {
        /// One JSON object a line
        #[arg(long)]
        json: bool,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Kind {
    /// A PGS Catalog scoring file, or a CanRisk .prs
    Score,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Scores")]
pub(crate) struct ScoreOptions {
    /// A/T and C/G sites: keep or drop [default: keep for .prs, otherwise drop]
    #[arg(long)]
    ambiguous: Option<Ambiguous>,
    /// The share of variants without which there is no result [default: 0.75]
    #[arg(long, value_name = "X")]
    min_overlap: Option<f64>,
    /// A haploid call counts 0 or 2 (doubled), or 0 or 1 (single) [default: doubled]
    #[arg(long)]
    haploid: Option<HaploidCount>,
    /// The build of a file that states none
    #[arg(long)]
    build: Option<Build>,
    /// Whose frequencies give the percentile, where the file has them by group
    #[arg(long)]
    population: Option<String>,
    /// What weights typed as OR or HR are: logarithms or ratios
    #[arg(long)]
    ratio_weights: Option<RatioWeights>,
    /// The condition's name on English reports [default: the file's trait]
    #[arg(long)]
    pub(crate) condition: Option<String>,
    /// The condition's name on Italian reports
    #[arg(long)]
    pub(crate) condition_it: Option<String>,
    /// The score is for one sex only: female or male
    #[arg(long)]
    pub(crate) sex: Option<Sex>,
    /// It predicts coronary disease: with a hazard ratio, it is combined with the PCE
    #[arg(long)]
    pub(crate) coronary: bool,
    /// The published hazard ratio per SD
    #[arg(long, requires = "citation", conflicts_with = "odds_ratio", value_name = "X")]
    pub(crate) hazard_ratio: Option<f64>,
    /// The published odds ratio per SD
    #[arg(long, requires = "citation", value_name = "X")]
    pub(crate) odds_ratio: Option<f64>,
    /// Where that ratio was published
    #[arg(long)]
    pub(crate) citation: Option<String>,
    /// The percentile from which a result is called high
    #[arg(long, value_name = "P")]
    pub(crate) high_percentile: Option<f64>,
}

impl Command {
    pub(crate) async fn run(self, settings: &Settings) -> anyhow::Result<()> {
        let config = settings.config("aps reference");
        match self {
            Self::Add { kind: Kind::Score, files, name, score } => {
                let [path] = files.as_slice() else { bail!("a score is one file: add each under a name of its own") };
                let details = score.read(path, &name)?;
                print_table(&[with_lab(&config, async |lab| add_score(lab, path, &name, &details).await).await?]);
                if let Some(license) = &details.info.license {
                    println!("Licence: {license}");
                }
                if details.info.percentile_basis.is_none() {
                    println!(
                        "The file gives neither a mean and SD nor frequencies, so reports show a sum and no percentile."
                    );
                }
            }
            Self::List { json } => {
                let permit = Caller::system().permit()?;
                let scores = with_lab(&config, async |lab| Ok(references::list(lab, &permit).await?)).await?;
                if !json {
                    print_table(&scores);
                    return Ok(());
                }
                for score in scores {
                    println!("{}", serde_json::to_string(&score)?);
                }
            }
        }
        Ok(())
    }
}

impl ScoreOptions {
    pub(crate) fn read(self, path: &Path, name: &str) -> anyhow::Result<ScoreDetails> {
        let Self { ambiguous, min_overlap, haploid, build, population, ratio_weights, .. } = self;
        let choices = ScoreChoices { ambiguous, min_overlap, haploid, build, population, ratio_weights };
        let (info, settings) = score::vet(&Input::at(path), name, choices)?;
        let ratios = [(EffectMeasure::HazardRatio, self.hazard_ratio), (EffectMeasure::OddsRatio, self.odds_ratio)];
        let effect = ratios
            .into_iter()
            .find_map(|(measure, ratio)| Some(Effect { measure, per_sd: ratio?, citation: self.citation.clone()? }));
        let meaning = ScoreMeaning {
            condition_en: self.condition,
            condition_it: self.condition_it,
            sex: self.sex,
            coronary: self.coronary,
            effect,
            high_percentile: self.high_percentile,
        };
        Ok(ScoreDetails { info, settings, meaning })
    }
}

pub(crate) async fn add_score(
    lab: &Lab,
    path: &Path,
    name: &str,
    details: &ScoreDetails,
) -> anyhow::Result<ScoreReference> {
    let file = lab.storage().put_path(path).await?;
    Ok(references::add_score(lab, &Caller::system().permit()?, name, &file, details).await?)
}

fn print_table(scores: &[ScoreReference]) {
    if scores.is_empty() {
        println!("No reference is installed. Add a score with `aps reference add score FILE --name NAME`.");
        return;
    }
    let width = scores.iter().map(|score| score.name.chars().count()).fold("NAME".len(), usize::max);
    println!("{:width$}  KIND   VERSION  BUILD   {:>9}  SHA-256", "NAME", "VARIANTS");
    for ScoreReference { name, version, checksum, details: ScoreDetails { info, settings, .. }, .. } in scores {
        let build = info.build.or(settings.build).map_or_else(String::new, |build| build.to_string());
        println!("{name:width$}  score  {version:>7}  {build:6}  {:>9}  {checksum:.12}", info.variants);
    }
}
