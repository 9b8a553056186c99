//! What people do to an order once it is registered.

use serde_json::json;

use super::{Status, Step, lock, take};
use crate::{
    Error, Lab, Result,
    access::{Permit, need},
    analyses, genotype_sets, patients,
    platform::audit::{self, Action},
    products, references, reports, uploads,
};

/// Computes the new list from the stored genotypes, if there are any yet. On a final order this opens an amendment.
pub async fn change_scores(
    lab: &Lab,
    permit: &Permit<need::Analyse>,
    order_id: &str,
    names: &[String],
) -> Result<Status> {
    let mut tx = lab.db.begin().await?;
    let mut order = lock(&mut tx, permit, order_id).await?;
    if order.status == Status::Cancelled {
        return Err(Error::conflict(format!("Order {} is cancelled.", order.id)));
    }
    if names.is_empty() {
        return Err(Error::invalid("scores", "Choose one score or more."));
    }
    let product = products::get(&mut tx, &order.product).await?;
    let sex = patients::find(&mut tx, permit, &order.patient_id).await?.person.sex;
    let scores = references::choose(&mut tx, &product, names, sex).await?;
    let old: Vec<String> =
        references::of_order(&mut tx, &order.id).await?.into_iter().map(|score| score.name).collect();
    references::set_for_order(&mut tx, &order.id, &scores).await?;
    let details = json!({ "old": old, "new": names });
    audit::entry(permit, Action::ScoresChanged).order(&order).details(details).record(&mut tx).await?;

    // An upload that is still being read leads to an analysis by itself.
    let stored = genotype_sets::active(&mut tx, &order.sample_id).await?.is_some();
    if stored && !uploads::is_being_read(&mut tx, &order.sample_id).await? {
        analyses::start(&mut tx, permit, &mut order, None).await?;
    }
    tx.commit().await?;
    Ok(order.status)
}

/// From the stored genotypes. On a final order this opens an amendment.
pub async fn analyse_again(lab: &Lab, permit: &Permit<need::Analyse>, order_id: &str) -> Result<Status> {
    let mut tx = lab.db.begin().await?;
    let mut order = lock(&mut tx, permit, order_id).await?;
    if uploads::is_being_read(&mut tx, &order.sample_id).await? {
        return Err(Error::conflict("A file for this sample is still being read. The analysis follows by itself."));
    }
    analyses::start(&mut tx, permit, &mut order, None).await?;
    tx.commit().await?;
    Ok(order.status)
}

/// Cancels an order that has no final report; of one that has, it drops the amendment in progress.
pub async fn cancel(lab: &Lab, permit: &Permit<need::Order>, order_id: &str, reason: Option<&str>) -> Result<Status> {
    let mut faults = crate::error::Faults::default();
    let reason = faults.optional("reason", "The reason", reason, 2000);
    faults.finish()?;
    let mut tx = lab.db.begin().await?;
    let mut order = lock(&mut tx, permit, order_id).await?;
    let entry = if order.status.is_open() && reports::standing(&mut tx, &order.id).await?.is_some() {
        // The lab opened it, perhaps to correct an error, so a clinic cannot call it off.
        permit.permit::<need::Review>()?;
        take(&mut tx, permit, &mut order, Step::Settle).await?;
        analyses::restore_scores(&mut tx, &order).await?;
        audit::entry(permit, Action::AmendmentDropped)
    } else {
        take(&mut tx, permit, &mut order, Step::Cancel).await?;
        audit::entry(permit, Action::OrderCancelled)
    };
    entry.order(&order).details(json!({ "reason": reason })).record(&mut tx).await?;
    tx.commit().await?;
    Ok(order.status)
}
