use std::path::PathBuf;

use aps_pipelines::{FileKind, Input, score::Score, vcf};
use serde_json::{Map, Value, json};

use super::output;

#[derive(clap::Args)]
pub(super) struct Inspect {
    /// Plain, gzip or bgzip
    file: PathBuf,
}

impl Inspect {
    pub(super) fn execute(self, as_json: bool) -> anyhow::Result<()> {
        let input = Input::at(&self.file);
        let facts = match input.kind()? {
            FileKind::Vcf => {
                let found = output::with_progress("Reading", |progress| vcf::inspect(&input, progress))?;
                vec![
                    ("kind", json!("vcf")),
                    ("samples", json!(found.samples)),
                    ("records", json!(found.records)),
                    ("build", json!(found.build)),
                ]
            }
            FileKind::Score => {
                let score = Score::read(&input)?;
                let info = score.info();
                vec![
                    ("kind", json!("score")),
                    ("variants", json!(info.variants)),
                    ("build", json!(info.build)),
                    ("format", json!(info.format)),
                    ("catalogId", json!(info.catalog_id)),
                    ("traitName", json!(info.trait_name)),
                    ("weightType", json!(info.weight_type)),
                    ("percentileBasis", json!(info.percentile_basis)),
                    ("populations", json!(info.populations)),
                    ("citation", json!(info.citation)),
                    ("license", json!(info.license)),
                ]
            }
        };
        if as_json {
            output::print_json(&[facts
                .into_iter()
                .map(|(name, value)| (name.to_owned(), value))
                .collect::<Map<_, _>>()])?;
        } else {
            output::print_table(
                &facts.iter().map(|(name, value)| [(*name).to_owned(), in_words(value)]).collect::<Vec<_>>(),
            )?;
        }
        Ok(())
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Null => "not stated".into(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".into(),
        Value::Array(items) => items.iter().map(in_words).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
