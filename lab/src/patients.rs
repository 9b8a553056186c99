//! The people who are tested.

use aps_common::{Sex, text::fold};
use chrono::{Datelike, Days, NaiveDate, Utc};
use serde::{Deserialize, Serialize};
use sqlx::{FromRow, PgConnection};
use utoipa::ToSchema;

use crate::{
    Error, Lab, Result,
    access::{Caller, Permit, need},
    error::Faults,
    platform::{
        audit::{self, Action},
        ids,
        paging::{Page, Paging, Sql},
    },
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema, FromRow)]
#[serde(rename_all = "camelCase")]
pub struct Person {
    pub first_name: String,
    pub last_name: String,
    pub date_of_birth: NaiveDate,
    pub sex: Sex,
}

impl Person {
    /// A trimmed copy. Faults are named under `patient.`.
    pub(crate) fn checked(&self, faults: &mut Faults) -> Self {
        // A day's grace, for a newborn in a time zone ahead of UTC.
        if self.date_of_birth > Utc::now().date_naive() + Days::new(1) {
            faults.add("patient.dateOfBirth", format!("The date of birth {} is in the future.", self.date_of_birth));
        } else if self.date_of_birth.year() < 1900 {
            faults.add("patient.dateOfBirth", format!("The date of birth {} is before 1900.", self.date_of_birth));
        }
        Self {
            first_name: faults.required("patient.firstName", "The first name", &self.first_name, 100),
            last_name: faults.required("patient.lastName", "The last name", &self.last_name, 100),
            ..*self
        }
    }

    /// In whole years.
    pub fn age_on(&self, day: NaiveDate) -> u32 {
        day.years_since(self.date_of_birth).unwrap_or(0)
    }

    fn folded_name(&self) -> String {
        fold(&format!("{} {}", self.last_name, self.first_name))
    }
}

#[derive(Debug, Clone, Serialize, ToSchema, FromRow)]
#[serde(rename_all = "camelCase")]
pub struct Patient {
    pub patient_id: String,
    #[serde(flatten)]
    #[sqlx(flatten)]
    pub person: Person,
    pub organization_id: Option<String>,
    /// The clinic's name; null for the lab's own patients.
    pub organization: Option<String>,
    /// A new test can use them, and needs no sample.
    pub has_genotypes: bool,
}

const COLUMNS: &str = "p.id AS patient_id, p.*, c.name AS organization,
    EXISTS (SELECT FROM samples s JOIN genotype_sets g ON g.sample_id = s.id
            WHERE s.patient_id = p.id AND g.active) AS has_genotypes";
const FROM: &str = "FROM patients p LEFT JOIN organizations c ON c.id = p.organization_id";

pub(crate) async fn find(db: &mut PgConnection, caller: &Caller, id: &str) -> Result<Patient> {
    let mut sql = Sql::new(format!("SELECT {COLUMNS} {FROM}"));
    caller.where_visible(&mut sql, "p.organization_id");
    sql.push(" AND p.id = ").push_bind(id.to_owned());
    sql.build_query_as().fetch_optional(db).await?.ok_or(Error::NotFound("patient"))
}

/// Takes the lock under which a patient's samples, orders and reports change: one lock, so one order of locking.
pub(crate) async fn lock(db: &mut PgConnection, ids: &[&str]) -> Result<()> {
    sqlx::query("SELECT FROM patients WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE").bind(ids).execute(db).await?;
    Ok(())
}

pub(crate) async fn add(
    db: &mut PgConnection,
    caller: &Caller,
    person: &Person,
    clinic: Option<&str>,
) -> Result<String> {
    let id = ids::short('P');
    sqlx::query(
        "INSERT INTO patients (id, organization_id, first_name, last_name, date_of_birth, sex, folded_name)
         VALUES ($1, $2, $3, $4, $5, $6, $7)",
    )
    .bind(&id)
    .bind(clinic)
    .bind(&person.first_name)
    .bind(&person.last_name)
    .bind(person.date_of_birth)
    .bind(person.sex)
    .bind(person.folded_name())
    .execute(&mut *db)
    .await?;
    audit::entry(caller, Action::PatientAdded).patient(&id).record(db).await?;
    Ok(id)
}

/// A condition on the patient `p`: each word of `text` is in the name, or `text` is the patient's id.
pub(crate) fn push_search(sql: &mut Sql, text: &str) {
    let words = fold(text);
    sql.push("(p.id = ").push_bind(text.to_uppercase()).push(if words.is_empty() { " OR (false" } else { " OR (true" });
    // Folding leaves no character that LIKE treats specially.
    for word in words.split_whitespace().take(10) {
        sql.push(" AND p.folded_name LIKE ").push_bind(format!("%{word}%"));
    }
    sql.push("))");
}

pub async fn search(
    lab: &Lab,
    permit: &Permit<need::FindPatients>,
    text: Option<&str>,
    paging: Paging,
) -> Result<Page<Patient>> {
    let from_where = |sql: &mut Sql| {
        permit.where_visible(sql.push(FROM), "p.organization_id");
        if let Some(text) = text.map(str::trim).filter(|text| !text.is_empty()) {
            push_search(sql.push(" AND "), text);
        }
    };
    let page = paging.fetch(&lab.db, COLUMNS, from_where, "p.folded_name, p.id").await?;
    audit::entry(permit, Action::PatientsSearched).record_view(&mut *lab.db.acquire().await?).await?;
    Ok(page)
}
