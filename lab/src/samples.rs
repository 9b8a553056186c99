//! Tubes. A barcode belongs to a sample, and several orders can share one.

use aps_common::report::{Specimen, SpecimenSource};
use chrono::{DateTime, NaiveDate, Utc};
use sqlx::{FromRow, PgConnection};

use crate::{
    Error, Result,
    error::Faults,
    platform::{db, ids},
};

#[derive(Debug, FromRow)]
pub(crate) struct Sample {
    pub(crate) id: String,
    pub(crate) patient_id: String,
    pub(crate) barcode: Option<String>,
    source: Option<SpecimenSource>,
    collected_on: Option<NaiveDate>,
    pub(crate) received_at: Option<DateTime<Utc>>,
}

impl From<Sample> for Specimen {
    fn from(Sample { barcode, source, collected_on, received_at, .. }: Sample) -> Self {
        Self { barcode, source, collected_on, received_at }
    }
}

pub(crate) struct NewSample {
    pub(crate) barcode: Option<String>,
    pub(crate) source: Option<SpecimenSource>,
    pub(crate) collected_on: Option<NaiveDate>,
}

pub(crate) fn check_barcode(faults: &mut Faults, barcode: Option<&str>) -> Option<String> {
    let barcode = faults.optional("barcode", "The barcode", barcode, 64)?;
    if !barcode.chars().all(|c| c.is_ascii_graphic() || c == ' ') {
        faults.add("barcode", format!("The barcode \"{barcode}\" holds a character that a label cannot carry."));
    }
    Some(barcode)
}

pub(crate) fn barcode_taken(barcode: &str) -> Error {
    Error::invalid("barcode", format!("The barcode {barcode} is on another sample."))
}

pub(crate) async fn get(db: &mut PgConnection, id: &str) -> Result<Sample> {
    Ok(sqlx::query_as("SELECT * FROM samples WHERE id = $1").bind(id).fetch_one(db).await?)
}

pub(crate) async fn with_barcode(db: &mut PgConnection, barcode: &str) -> Result<Option<Sample>> {
    Ok(sqlx::query_as("SELECT * FROM samples WHERE upper(barcode) = upper($1)")
        .bind(barcode)
        .fetch_optional(db)
        .await?)
}

/// The patient's sample with the newest active genotypes.
pub(crate) async fn with_genotypes(db: &mut PgConnection, patient_id: &str) -> Result<Option<Sample>> {
    let sql = "SELECT s.* FROM samples s JOIN genotype_sets g ON g.sample_id = s.id AND g.active
               WHERE s.patient_id = $1 ORDER BY g.created_at DESC LIMIT 1";
    Ok(sqlx::query_as(sql).bind(patient_id).fetch_optional(db).await?)
}

pub(crate) async fn add(db: &mut PgConnection, patient_id: &str, new: &NewSample) -> Result<Sample> {
    sqlx::query_as(
        "INSERT INTO samples (id, patient_id, barcode, source, collected_on) VALUES ($1, $2, $3, $4, $5) RETURNING *",
    )
    .bind(ids::short('S'))
    .bind(patient_id)
    .bind(&new.barcode)
    .bind(new.source)
    .bind(new.collected_on)
    .fetch_one(db)
    .await
    .map_err(|error| match &new.barcode {
        Some(barcode) if db::breaches(&error, "samples_barcode") => barcode_taken(barcode),
        _ => error.into(),
    })
}
