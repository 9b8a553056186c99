//! Where things stand on the drawn population curve, in standard deviations from its middle.

use std::f64::consts::SQRT_2;

use serde::Serialize;

use crate::locale::{Locale, say};

/// Beyond this the curve is flat, and a mark stays at its end.
const REACH: f64 = 3.3;

#[derive(Debug, Serialize)]
pub(super) struct Curve {
    patient: Mark,
    #[serde(rename = "cutOff")]
    cut_off: Option<Mark>,
    ticks: Vec<Mark>,
    axis: &'static str,
    description: String,
}

#[derive(Debug, Serialize)]
struct Mark {
    z: f64,
    label: String,
}

impl Curve {
    /// Patient and cut-off are both placed by percentile, so the drawing cannot disagree with the call.
    pub(super) fn new(percentile: f64, cut_off: Option<f64>, locale: Locale) -> Self {
        let mark = |percentile, label| Mark { z: z_of(percentile), label };
        let shown = locale.tenths(percentile, cut_off.as_slice());
        Self {
            patient: mark(percentile, say!(locale, "Patient: {shown}", "Paziente: {shown}")),
            cut_off: cut_off.map(|cut_off| {
                let from = locale.number(cut_off);
                mark(cut_off, say!(locale, "High: from {from}", "Elevato: da {from}"))
            }),
            ticks: [1.0, 10.0, 25.0, 50.0, 75.0, 90.0, 99.0].map(|tick| mark(tick, locale.number(tick))).into(),
            axis: "Percentile",
            description: say!(
                locale,
                "The population's curve, with the patient at percentile {shown}",
                "Curva della popolazione, con il paziente al percentile {shown}",
            ),
        }
    }
}

/// The normal quantile, by bisection.
fn z_of(percentile: f64) -> f64 {
    let (mut low, mut high) = (-REACH, REACH);
    for _ in 0..24 {
        let middle = low.midpoint(high);
        if 50.0 * libm::erfc(-middle / SQRT_2) < percentile { low = middle } else { high = middle }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_land_on_their_normal_quantiles() {
        for (percentile, z) in [(50.0, 0.0), (95.0, 1.6449), (2.5, -1.96), (0.0, -REACH), (100.0, REACH)] {
            assert!((z_of(percentile) - z).abs() < 1e-3, "{percentile}");
        }
    }
}
