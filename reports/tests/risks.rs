//! Absolute risk, and the laboratory's thresholds and advice.

use aps_common::{
    Language::{En, It},
    absolute_risk::NoAbsoluteRisk,
    guidance::{Advice, Guidance},
    report::AnalysedScore,
};
use aps_reports::summary;

use crate::{cases::*, printed::Printed};

/// High from percentile 95, or from a risk of 25%.
fn guided(mut score: AnalysedScore, high: Option<bool>) -> AnalysedScore {
    let advice = |en: &str, it: &str| Some(Advice { en: en.into(), it: it.into() });
    score.guidance = Some(Guidance {
        subject: "CAD-1".into(),
        high_percentile: Some(95.0),
        high_risk: Some(0.25),
        source: Some("Example Society (2024)".into()),
        advice_if_high: advice("Check lipids *every* year.", "Controllare i lipidi ogni anno."),
        advice_otherwise: advice("Usual care.", "Controlli abituali."),
    });
    AnalysedScore { high, ..score }
}

#[test]
fn an_absolute_risk_stands_beside_the_populations_and_names_its_table() {
    let mut report = placed([guided(adjusted(97.3, 0.2496), Some(true))]);
    report.analysis.heart = typical().analysis.heart;
    let [en, it] = Printed::both("absolute", &report);
    en.page_says(0, &["Patient: 24.9 in 100", "Population: 12 in 100", "High: from 25", "Risk from age 57, in 100"]);
    en.page_says(0, &["24.9 in 100 by age 80 (population: 12 in 100)", "PCE alone 12 in 100 (12.1%)"]);
    en.says(&[
        "from age 57 to 80, by age, sex and this score alone: 24.9 in 100, against the population's 12 in 100",
        "For the next ten years, see the cardiovascular risk",
        "Incidence table: Exampleland (source: Example Registry (2019))",
        "The laboratory calls a result high from percentile 95, or from a risk of 25 in 100 by age 80 (source: Example \
         Society (2024))",
        "The laboratory's advice: Check lipids *every* year.",
        "who does not yet have the condition",
    ]);
    it.says(&["24,9 su 100, contro 12 su 100", "Indicazioni del laboratorio: Controllare i lipidi ogni anno."]);
    en.never_says(&["Usual care", "Relative risk only", "Within ten years"]);
    [en, it].iter().for_each(Printed::stays_on_the_paper);
    for (language, phrases) in
        [(En, ["by age 80 is estimated at 24.9 in 100", "lipids"]), (It, ["24,9 su 100", "lipidi"])]
    {
        let plain = summary(&report, language).plain.concat();
        assert!(phrases.iter().all(|phrase| plain.contains(phrase)), "{plain}");
    }
}

#[test]
fn a_risk_over_its_threshold_is_high_whatever_the_percentile() {
    let report = placed([guided(adjusted(80.0, 0.31), Some(true))]);
    let summary = summary(&report, En);
    assert_eq!(summary.headline, "High risk by age 80: Coronary artery disease");
    assert!(summary.actionable && summary.complete);
    let printed = Printed::new("high-risk", &report, En, None);
    printed.says(&["Percentile 80.0: below", "Risk by age 80, 31 in 100: at or above the laboratory's cut-off"]);
    printed.says(&["Within ten years: 8 in 100, against 3 in 100"]);
    printed.never_says(&["High polygenic score"]);
}

#[test]
fn without_a_table_the_risk_is_relative_only_and_its_threshold_is_not_taken_as_passed() {
    let mut score = guided(adjusted(41.0, 0.1), None);
    (score.absolute_risk, score.no_absolute_risk) = (None, Some(NoAbsoluteRisk::NoTable));
    let report = placed([score]);
    let summary = summary(&report, En);
    assert_eq!(summary.headline, "Not classified, no absolute risk: Coronary artery disease");
    assert!(!summary.actionable && !summary.complete);
    let [en, it] = Printed::both("relative-only", &report);
    en.says(&["Relative risk only", "the laboratory has no incidence table", "so the score is not classified"]);
    it.says(&["Solo rischio relativo", "non dispone di una tabella di incidenza"]);
    en.never_says(&["Usual care", "Below the cut-off"]);
}

#[test]
fn advice_longer_than_a_page_is_printed_to_its_end() {
    let mut score = guided(adjusted(41.0, 0.1), Some(false));
    let long = format!("{}The last line.", "One more line of advice.\n".repeat(80));
    score.guidance.as_mut().unwrap().advice_otherwise = Some(Advice { en: long, it: String::new() });
    let printed = Printed::new("long-advice", &placed([score]), En, None);
    printed.says(&["The last line."]);
    printed.stays_on_the_paper();
}
