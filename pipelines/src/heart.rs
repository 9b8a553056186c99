//! Ten-year risk of atherosclerotic cardiovascular disease by the Pooled Cohort Equations.

use aps_common::{
    Sex,
    heart::{HeartRisk, OutOfRange, PceInputs, Race, RiskCategory},
};

use crate::score::relative_risk;

/// A coronary polygenic score's result, and the score's published hazard ratio per standard deviation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Polygenic {
    pub z: f64,
    pub hazard_ratio: f64,
}

/// One of the four equations. A pair is a term's coefficient and that of its product with ln(age).
struct Equation {
    ln_age: [f64; 2],
    ln_total_cholesterol: [f64; 2],
    ln_hdl: [f64; 2],
    ln_treated_systolic: [f64; 2],
    ln_untreated_systolic: [f64; 2],
    smoker: [f64; 2],
    diabetes: f64,
    mean: f64,
    survival: f64,
}

// Goff DC et al., 2013 ACC/AHA Guideline on the Assessment of Cardiovascular Risk, Circulation 2014;129:S49-73,
// to the digits that the R package PooledCohort gives. The guideline's own table rounds some of them.
const WHITE_WOMEN: Equation = Equation {
    ln_age: [-29.799, 4.884],
    ln_total_cholesterol: [13.540, -3.114],
    ln_hdl: [-13.578, 3.149],
    ln_treated_systolic: [2.019, 0.0],
    ln_untreated_systolic: [1.957, 0.0],
    smoker: [7.574, -1.665],
    diabetes: 0.661,
    mean: -29.1817,
    survival: 0.96652,
};
const BLACK_WOMEN: Equation = Equation {
    ln_age: [17.1141, 0.0],
    ln_total_cholesterol: [0.9396, 0.0],
    ln_hdl: [-18.9196, 4.4748],
    ln_treated_systolic: [29.2907, -6.4321],
    ln_untreated_systolic: [27.8197, -6.0873],
    smoker: [0.6908, 0.0],
    diabetes: 0.8738,
    mean: 86.6081,
    survival: 0.95334,
};
const WHITE_MEN: Equation = Equation {
    ln_age: [12.344, 0.0],
    ln_total_cholesterol: [11.853, -2.664],
    ln_hdl: [-7.990, 1.769],
    ln_treated_systolic: [1.797, 0.0],
    ln_untreated_systolic: [1.764, 0.0],
    smoker: [7.837, -1.795],
    diabetes: 0.658,
    mean: 61.1816,
    survival: 0.91436,
};
const BLACK_MEN: Equation = Equation {
    ln_age: [2.469, 0.0],
    ln_total_cholesterol: [0.302, 0.0],
    ln_hdl: [-0.307, 0.0],
    ln_treated_systolic: [1.916, 0.0],
    ln_untreated_systolic: [1.809, 0.0],
    smoker: [0.549, 0.0],
    diabetes: 0.645,
    mean: 19.5425,
    survival: 0.89536,
};

/// The risk by the equations, and with a polygenic score multiplied into the hazard.
pub fn pce(inputs: &PceInputs, polygenic: Option<Polygenic>) -> Result<HeartRisk, Vec<OutOfRange>> {
    let mut problems = inputs.out_of_range();
    problems.extend(polygenic.iter().flat_map(Polygenic::out_of_range));
    if !problems.is_empty() {
        return Err(problems);
    }
    let hazard = cumulative_hazard(inputs);
    let risk_of = |hazard: f64| -libm::expm1(-hazard);
    let risk = risk_of(hazard);
    let combined_risk = polygenic.map(|score| risk_of(hazard * relative_risk(score.z, score.hazard_ratio)));
    Ok(HeartRisk { risk, category: category(risk), combined_risk, combined_category: combined_risk.map(category) })
}

impl Polygenic {
    fn out_of_range(&self) -> Vec<OutOfRange> {
        let mut found = Vec::new();
        if !self.z.is_finite() {
            let message = "The percentile must be above 0 and below 100.".into();
            found.push(OutOfRange { field: "percentile", message });
        }
        if !(self.hazard_ratio.is_finite() && self.hazard_ratio > 0.0) {
            let message = format!("The hazard ratio is {}, and must be above 0.", self.hazard_ratio);
            found.push(OutOfRange { field: "hazardRatio", message });
        }
        found
    }
}

fn cumulative_hazard(PceInputs { sex, age, factors }: &PceInputs) -> f64 {
    let equation = match (*sex == Sex::Female, factors.race) {
        (true, Race::Black) => &BLACK_WOMEN,
        (true, Race::White | Race::Other) => &WHITE_WOMEN,
        (false, Race::Black) => &BLACK_MEN,
        (false, Race::White | Race::Other) => &WHITE_MEN,
    };
    let ln_age = libm::log(*age);
    let term = |[alone, with_age]: [f64; 2], value: f64| (alone + with_age * ln_age) * value;
    let ln_cholesterol = |value| libm::log(factors.unit.to_mg_per_dl(value));
    let systolic = if factors.treated { equation.ln_treated_systolic } else { equation.ln_untreated_systolic };
    let sum = term(equation.ln_age, ln_age)
        + term(equation.ln_total_cholesterol, ln_cholesterol(factors.total_cholesterol))
        + term(equation.ln_hdl, ln_cholesterol(factors.hdl))
        + term(systolic, libm::log(factors.systolic))
        + term(equation.smoker, f64::from(factors.smoker))
        + equation.diabetes * f64::from(factors.diabetes);
    -libm::log(equation.survival) * libm::exp(sum - equation.mean)
}

fn category(risk: f64) -> RiskCategory {
    match risk {
        ..0.05 => RiskCategory::Low,
        ..0.075 => RiskCategory::Borderline,
        ..0.2 => RiskCategory::Intermediate,
        _ => RiskCategory::High,
    }
}

#[cfg(test)]
mod tests {
    use aps_common::heart::{CholesterolUnit, HeartFactors};
    use proptest::prelude::*;

    use super::*;

    /// The guideline's worked example.
    fn example(sex: Sex, race: Race) -> PceInputs {
        let factors = HeartFactors {
            race,
            total_cholesterol: 213.0,
            hdl: 50.0,
            unit: CholesterolUnit::MgPerDl,
            systolic: 120.0,
            treated: false,
            smoker: false,
            diabetes: false,
        };
        PceInputs { sex, age: 55.0, factors }
    }

    #[test]
    fn the_guidelines_example_is_met() {
        for (sex, race, percent) in [
            (Sex::Female, Race::White, 2.1),
            (Sex::Female, Race::Black, 3.0),
            (Sex::Male, Race::White, 5.4),
            (Sex::Male, Race::Other, 5.4),
            (Sex::Male, Race::Black, 6.1),
        ] {
            assert!((pce(&example(sex, race), None).unwrap().risk * 100.0 - percent).abs() < 0.05);
        }
    }

    #[test]
    fn a_score_multiplies_the_hazard() {
        for (z, percent, expected) in [
            (-1.645, 2.478, RiskCategory::Low),
            (0.0, 4.926, RiskCategory::Low),
            (1.645, 9.667, RiskCategory::Intermediate),
        ] {
            let result = pce(&example(Sex::Male, Race::White), Some(Polygenic { z, hazard_ratio: 1.53 })).unwrap();
            assert!((result.combined_risk.unwrap() * 100.0 - percent).abs() < 0.001, "{result:?}");
            assert_eq!((result.category, result.combined_category), (RiskCategory::Borderline, Some(expected)));
        }
    }

    #[test]
    fn every_value_out_of_range_is_named() {
        let mut inputs = example(Sex::Unknown, Race::White);
        (inputs.age, inputs.factors.hdl) = (39.0, f64::NAN);
        let problems = pce(&inputs, Some(Polygenic { z: f64::INFINITY, hazard_ratio: 0.0 })).unwrap_err();
        let fields: Vec<_> = problems.iter().map(|problem| problem.field).collect();
        assert_eq!(fields, ["sex", "age", "hdl", "percentile", "hazardRatio"]);
    }

    proptest! {
        #![proptest_config(crate::testing::cases(200))]

        #[test]
        fn the_unit_does_not_change_the_risk(age in 40.0..79.0, total in 131.0..319.0, hdl in 21.0..99.0) {
            let mut inputs = example(Sex::Female, Race::White);
            (inputs.age, inputs.factors.total_cholesterol, inputs.factors.hdl) = (age, total, hdl);
            let risk = pce(&inputs, None).unwrap().risk;
            (inputs.factors.total_cholesterol, inputs.factors.hdl) = (total * 0.02586, hdl * 0.02586);
            inputs.factors.unit = CholesterolUnit::MmolPerL;
            prop_assert!(risk > 0.0 && risk < 1.0);
            prop_assert!((pce(&inputs, None).unwrap().risk - risk).abs() < 1e-12);
        }
    }
}
