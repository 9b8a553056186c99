//! What can be ordered.

use serde::{Deserialize, Serialize};
use sqlx::{FromRow, PgConnection};
use utoipa::ToSchema;

use crate::{
    Error, Lab, Result,
    access::{Permit, need},
    organizations::{self, Clinic},
    references::{self, ScoreReference},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "camelCase")]
#[sqlx(type_name = "text", rename_all = "camelCase")]
pub enum ProductKind {
    Polygenic,
    Carrier,
    DrugResponse,
}

impl ProductKind {
    /// Whether this version of APS can report on it. Other kinds take orders and store their genotypes.
    pub(crate) fn is_interpreted(self) -> bool {
        self == Self::Polygenic
    }
}

#[derive(Debug, Clone, Serialize, ToSchema, FromRow)]
#[serde(rename_all = "camelCase")]
pub struct Product {
    pub code: String,
    pub kind: ProductKind,
    pub name_en: String,
    pub name_it: String,
    /// Below this share of called sites, the order is held.
    pub min_call_rate: f64,
    pub turnaround_days: i32,
    pub price_cents: Option<i32>,
    /// It can be ordered.
    pub active: bool,
}

pub(crate) async fn get(db: &mut PgConnection, code: &str) -> Result<Product> {
    let all = all(db).await?;
    let codes = all.iter().map(|product| product.code.as_str()).collect::<Vec<_>>().join(", ");
    all.into_iter()
        .find(|product| product.code.eq_ignore_ascii_case(code.trim()))
        .ok_or_else(|| Error::invalid("product", format!("There is no product \"{code}\". The products are {codes}.")))
}

async fn all(db: &mut PgConnection) -> Result<Vec<Product>> {
    Ok(sqlx::query_as("SELECT * FROM products ORDER BY kind <> 'polygenic', code").fetch_all(db).await?)
}

/// What an order form offers.
#[derive(Debug, Serialize, ToSchema)]
pub struct OrderOptions {
    pub products: Vec<OfferedProduct>,
    /// The newest version of each installed score.
    pub scores: Vec<ScoreReference>,
    pub clinics: Vec<Clinic>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OfferedProduct {
    #[serde(flatten)]
    pub product: Product,
    /// The names of the scores that an order gets unless it names its own; those for the other sex are then left out.
    pub default_scores: Vec<String>,
    /// False when APS can store its genotypes but not report on them.
    pub interpreted: bool,
}

pub async fn order_options(lab: &Lab, permit: &Permit<need::SeeCatalogue>) -> Result<OrderOptions> {
    let mut db = lab.db.acquire().await?;
    let mut products = Vec::new();
    for product in all(&mut db).await?.into_iter().filter(|product| product.active) {
        let default_scores = references::of_product(&mut db, &product).await?.into_iter().map(|s| s.name).collect();
        products.push(OfferedProduct { interpreted: product.kind.is_interpreted(), product, default_scores });
    }
    let scores = references::newest_scores(&mut db).await?;
    Ok(OrderOptions { products, scores, clinics: organizations::visible(&mut db, permit).await? })
}
