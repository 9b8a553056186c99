//! Genetic similarity to the groups of a reference panel. None of it is a statement of ethnicity.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use crate::Build;

/// How many principal components the adjustment uses, and results show.
pub const COMPONENTS: usize = 4;

/// What a panel's headers and its population table say.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PanelInfo {
    pub build: Build,
    /// Those who are used.
    pub people: u32,
    pub groups: Vec<PanelGroup>,
    /// Left out because the table names a parent of theirs.
    pub related: u32,
    /// Left out because the table gives them no group.
    pub unlabelled: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct PanelGroup {
    pub name: String,
    pub people: u32,
}

/// Where one person lies among a panel's groups.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Ancestry {
    /// PC1 to PC4. Empty when the sites do not allow a projection.
    pub pcs: Vec<f64>,
    /// The panel's sites at which the person was measured.
    pub sites_used: u32,
    pub sites_total: u32,
    /// The most similar reference group. Absent when there is doubt.
    pub group: Option<String>,
    /// The person lies between groups rather than within `group`, as people of mixed ancestry do.
    pub between_groups: bool,
    /// With doubt, no score has a z or a percentile.
    pub doubt: Option<AncestryDoubt>,
    /// The background of a PC plot.
    pub groups: Vec<GroupPoints>,
}

/// Why a person cannot be compared with the panel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum AncestryDoubt {
    /// Too few of the panel's sites were measured to place the person.
    TooFewSites,
    /// The genotypes list only sites that differ from the reference genome, which would bias the placing.
    VariantsOnly,
    /// The person resembles no group, and no mixture of groups.
    FarFromGroups,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct GroupPoints {
    pub name: String,
    pub people: u32,
    /// PC1 to PC4 of an even sample of its people.
    pub points: Vec<Vec<f64>>,
}

/// What came of comparing one score with a panel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Adjustment {
    /// The score's variants that the panel has.
    pub in_panel: u64,
    /// Those that the person has, too. An adjusted z rests on these alone.
    pub shared: u64,
    /// Absent when the z is adjusted.
    pub obstacle: Option<AdjustmentObstacle>,
}

/// Why a score was not adjusted, although there is a panel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum AdjustmentObstacle {
    /// The person could not be placed, so the score has no z or percentile at all.
    Doubt,
    /// The panel has less of the score than its minimum overlap. A percentile from the score's own file stays.
    PanelLacksVariants,
    /// The panel is on another build than the score or the genotypes, and no chain joins them. Such a percentile
    /// stays, too.
    NoChain,
    /// The score hardly varies in the panel, or no model fits it. Such a percentile stays, too.
    NoFit,
}
