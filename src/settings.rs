mod connectors;

use std::path::PathBuf;

use aps_lab::{Lab, platform::config::Config};

/// Where the installation is.
#[derive(clap::Args)]
#[command(next_help_heading = "Installation")]
pub(crate) struct Settings {
    /// Folder for the private Postgres, stored files and scratch space [default: aps-data; for the demo, aps-demo]
    #[arg(long, env = "APS_DATA_DIR", global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// A Postgres database to use in place of the private one
    #[arg(long, env = "DATABASE_URL", global = true, hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// Where to store files, in place of the data folder: file:///folder
    #[arg(long, env = "APS_STORAGE_URL", global = true, hide_env_values = true, value_name = "URL")]
    storage_url: Option<String>,
    #[command(flatten)]
    connectors: connectors::ConnectorSettings,
}

impl Settings {
    pub(crate) fn config(&self, process_name: &'static str) -> Config {
        let given = |url: &Option<String>| url.clone().filter(|url| !url.is_empty());
        Config {
            data_dir: self.data_dir.clone().unwrap_or_else(|| "aps-data".into()),
            database_url: given(&self.database_url),
            storage_url: given(&self.storage_url),
            connectors: self.connectors.connectors(),
            synthetic: false,
            process_name,
        }
    }

    pub(crate) fn demo_config(&self) -> Config {
        let data_dir = self.data_dir.clone().unwrap_or_else(|| "aps-demo".into());
        Config { data_dir, synthetic: true, ..self.config("aps demo") }
    }
}

/// Opens the installation for `work`, and closes it however that ends.
pub(crate) async fn with_lab<T>(
    config: &Config,
    work: impl AsyncFnOnce(&Lab) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let lab = Lab::open(config).await?;
    let outcome = work(&lab).await;
    lab.close().await;
    outcome
}
