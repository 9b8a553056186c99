use aps_common::heart::PceInputs;
use aps_pipelines::heart::pce;
use serde_json::json;

use super::{assert_near, read_table};
use crate::support::shared_data;

#[test]
fn the_pce_agrees_with_the_r_package_pooledcohort() {
    let Some(grid) = shared_data("risk/cardio/pce_grid.csv") else { return };
    let cases = read_table(&grid, ',');
    assert_eq!(cases.len(), 600);
    for case in cases {
        let number = |column: &str| case[column].parse::<f64>().unwrap();
        let inputs: PceInputs = serde_json::from_value(json!({
            "sex": case["sex"],
            "race": case["race"],
            "age": number("age"),
            "totalCholesterol": number("total_chol_mgdl"),
            "hdl": number("hdl_mgdl"),
            "systolic": number("sbp"),
            "treated": case["bp_treated"] == "1",
            "smoker": case["smoker"] == "1",
            "diabetes": case["diabetes"] == "1",
        }))
        .unwrap();
        assert_near(&json!(pce(&inputs, None).unwrap().risk), &case["risk_2013"], 1e-6);
    }
}
