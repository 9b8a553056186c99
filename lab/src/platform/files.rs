//! The database's record of stored bytes.

use serde::{Deserialize, Serialize};
use sqlx::{FromRow, PgConnection, types::Json};

use crate::{Error, Result};

/// Bytes that are durable in storage. Until [`keep`] commits they belong to nobody, and are swept away in time.
#[derive(Debug, Clone, FromRow)]
pub struct StoredFile {
    pub(crate) id: String,
    /// As the sender gave it: shown to people, never used as a path.
    pub name: String,
    pub size: i64,
    pub sha256: String,
    #[sqlx(json)]
    pub(crate) objects: Vec<StoredObject>,
}

impl StoredFile {
    /// The same bytes under the name that a download should have.
    pub fn named(self, name: String) -> Self {
        Self { name, ..self }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StoredObject {
    pub(crate) key: String,
    pub(crate) size: u64,
}

pub(crate) async fn keep(db: &mut PgConnection, file: &StoredFile) -> Result<()> {
    let keys: Vec<&str> = file.objects.iter().map(|object| object.key.as_str()).collect();
    let adopted = sqlx::query("DELETE FROM loose_objects WHERE key = ANY($1)").bind(&keys).execute(&mut *db).await?;
    if adopted.rows_affected() != keys.len() as u64 {
        return Err(Error::conflict("The file was left waiting too long and has been removed. Send it again."));
    }
    sqlx::query("INSERT INTO files (id, name, size, sha256, objects) VALUES ($1, $2, $3, $4, $5)")
        .bind(&file.id)
        .bind(&file.name)
        .bind(file.size)
        .bind(&file.sha256)
        .bind(Json(&file.objects))
        .execute(db)
        .await?;
    Ok(())
}

pub(crate) async fn get(db: &mut PgConnection, id: &str) -> Result<StoredFile> {
    let file = sqlx::query_as("SELECT * FROM files WHERE id = $1").bind(id).fetch_optional(db).await?;
    file.ok_or(Error::NotFound("file"))
}

/// In the order of `ids`.
pub(crate) async fn get_all(db: &mut PgConnection, ids: &[String]) -> Result<Vec<StoredFile>> {
    let sql = "SELECT * FROM files WHERE id = ANY($1) ORDER BY array_position($1, id)";
    let files: Vec<StoredFile> = sqlx::query_as(sql).bind(ids).fetch_all(db).await?;
    if files.len() == ids.len() { Ok(files) } else { Err(Error::NotFound("file")) }
}
