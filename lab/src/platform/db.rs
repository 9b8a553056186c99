use std::{sync::Arc, time::Duration};

use anyhow::Context;
use apalis_postgres::PostgresStorage;
use sqlx::{
    ConnectOptions, PgPool,
    postgres::{PgConnectOptions, PgPoolOptions},
};

use super::{config::Config, private_postgres::PrivatePostgres};

pub(crate) async fn locate(config: &Config) -> anyhow::Result<(PgConnectOptions, Option<Arc<PrivatePostgres>>)> {
    match &config.database_url {
        Some(url) => Ok((url.parse().context("DATABASE_URL is not a Postgres address")?, None)),
        None => {
            let postgres = PrivatePostgres::join(config.data_dir.join("postgres")).await?;
            Ok((postgres.connect_options(), Some(postgres)))
        }
    }
}

pub(crate) async fn connect(options: PgConnectOptions) -> anyhow::Result<PgPool> {
    let db = PgPoolOptions::new()
        .max_connections(20)
        .acquire_timeout(Duration::from_secs(15))
        .connect_with(options.disable_statement_logging())
        .await
        .context("cannot connect to the database")?;
    PostgresStorage::setup(&db).await.context("cannot set up the job queue")?;
    sqlx::migrate!("../migrations").run(&db).await.context("cannot migrate the database")?;
    Ok(db)
}

/// Whether `error` is a breach of the named unique constraint or index.
pub(crate) fn breaches(error: &sqlx::Error, constraint: &str) -> bool {
    error.as_database_error().and_then(|error| error.constraint()) == Some(constraint)
}
