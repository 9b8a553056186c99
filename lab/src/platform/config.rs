use std::path::PathBuf;

use crate::breast::Connectors;

/// Where an installation keeps its data.
#[derive(Debug, Clone)]
pub struct Config {
    pub data_dir: PathBuf,
    /// Without it, a private Postgres runs in the data folder.
    pub database_url: Option<String>,
    /// Without it, files are stored in the data folder.
    pub storage_url: Option<String>,
    pub connectors: Connectors,
    /// The demo asks for a synthetic installation, and refuses a real one.
    pub synthetic: bool,
    /// How this process shows among the database's connections.
    pub process_name: &'static str,
}
