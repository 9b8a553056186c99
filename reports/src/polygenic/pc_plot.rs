//! The patient among the panel's people, on the first two principal components.

use aps_common::ancestry::Ancestry;
use serde::Serialize;

use crate::locale::{Locale, one_line, say};

/// Enough to show each group's extent. More would only slow the typesetting.
const MOST_POINTS: usize = 300;

/// As many groups as `templates/charts.typ` has colours for.
const COLOURS: usize = 6;

const MAX_LABEL: usize = 20;

/// Places are shares of the plot's width and height, from its lower left corner.
#[derive(Debug, Serialize)]
pub(super) struct PcPlot {
    groups: Vec<Cloud>,
    patient: [f64; 2],
    label: &'static str,
    description: String,
}

#[derive(Debug, Serialize)]
struct Cloud {
    label: String,
    /// It gathers the groups for which no colour is left.
    grey: bool,
    points: Vec<[f64; 2]>,
}

impl PcPlot {
    pub(super) fn new(ancestry: &Ancestry, locale: Locale) -> Option<Self> {
        let patient = *ancestry.pcs.first_chunk()?;
        let per_group = MOST_POINTS.checked_div(ancestry.groups.len())?.max(1);
        let mut groups: Vec<Cloud> = Vec::new();
        let mut others = Cloud { label: say!(locale, "other groups", "altri gruppi"), grey: true, points: Vec::new() };
        for group in &ancestry.groups {
            let sample = group.points.iter().step_by(group.points.len().div_ceil(per_group).max(1));
            let points = sample.filter_map(|pcs| pcs.first_chunk().copied());
            if ancestry.groups.len() <= COLOURS || ancestry.group.as_ref() == Some(&group.name) {
                groups.push(Cloud { label: one_line(&group.name, MAX_LABEL), grey: false, points: points.collect() });
            } else {
                others.points.extend(points);
            }
        }
        groups.insert(0, others);
        groups.retain(|cloud| !cloud.points.is_empty());

        let bounds = [0, 1].map(|axis| {
            let values = groups.iter().flat_map(|cloud| &cloud.points).map(|point| point[axis]);
            values.fold((patient[axis], patient[axis]), |(low, high), value| (low.min(value), high.max(value)))
        });
        let place = |point: [f64; 2]| {
            [0, 1].map(|axis| match bounds[axis] {
                (low, high) if low < high => ((point[axis] - low) / (high - low) * 1e3).round() / 1e3,
                _ => 0.5,
            })
        };
        groups.iter_mut().flat_map(|cloud| &mut cloud.points).for_each(|point| *point = place(*point));
        Some(Self {
            groups,
            patient: place(patient),
            label: locale.pick("Patient", "Paziente"),
            description: say!(
                locale,
                "The patient among the reference groups, on the first two principal components",
                "Il paziente tra i gruppi di riferimento, sulle prime due componenti principali",
            ),
        })
    }
}
