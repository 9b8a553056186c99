use crate::support::{fixtures::assert_near, site::Site};

/// The guideline's example: a white man of 55.
const MAN: &str =
    "riskCalculator?model=pce&sex=male&race=white&age=55&systolic=120&treated=false&smoker=false&diabetes=false";

#[tokio::test]
async fn it_gives_the_pce_alone_and_with_a_score_in_either_unit() {
    let site = Site::api_only().await;
    let physician = site.sign_in("north").await;
    let plain = physician.get(&format!("{MAN}&totalCholesterol=213&hdl=50")).await.ok();
    assert_near(&plain["risk"], 0.05379, 1e-5);
    assert_eq!(plain["category"], "borderline");
    assert!(plain["combinedRisk"].is_null());

    // 1 - (1 - 0.05379)^exp(b z - b^2/2), with b = ln 1.53.
    for (percentile, combined) in [(5, 0.02478), (50, 0.04926), (95, 0.09667)] {
        let query =
            format!("{MAN}&totalCholesterol=5.50818&hdl=1.293&unit=mmol/L&percentile={percentile}&hazardRatio=1.53");
        let answer = physician.get(&query).await.ok();
        assert_near(&answer["combinedRisk"], combined, 2e-5);
        assert_eq!(answer["curve"][percentile - 1]["risk"], answer["combinedRisk"]);
    }
}

#[tokio::test]
async fn it_names_each_value_that_is_out_of_range() {
    let site = Site::api_only().await;
    let physician = site.sign_in("north").await;
    let reply = physician.get(&format!("{MAN}&totalCholesterol=5.5&hdl=NaN&percentile=100")).await;
    assert_eq!(reply.faulty_fields(), ["totalCholesterol", "hdl", "percentile", "hazardRatio"]);
    assert!(reply.refused(422).contains("Total cholesterol is 5.5, and the PCE holds only for 130 to 320 mg/dL."));
}
