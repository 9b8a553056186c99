//! Headlines, the patient's words, and figures near a boundary.

use aps_common::{
    Language::{En, It},
    heart::RiskCategory::{Borderline, High, Intermediate, Low},
    score::RefusalKind,
};
use aps_reports::summary;

use crate::{cases::*, printed::Printed};

#[test]
fn a_headline_reassures_only_when_all_was_assessed_and_classified() {
    let low = || heart((0.02, Low), None);
    let cases = [
        (
            with_heart(report([coronary(20.0)]), low()),
            "Polygenic score below the cut-off: Coronary artery disease (not ancestry-adjusted). Ten-year \
             cardiovascular risk: low (2 in 100, PCE)",
            false,
        ),
        (with_heart(report([coronary(20.0), sum_only()]), low()), "Incomplete. Not assessed: Type 2 diabetes", false),
        (report([refused(RefusalKind::Overlap)]), "No result. Not assessed: Atrial fibrillation", false),
        (
            with_heart(report([coronary(20.0), without_cut_off(99.0)]), low()),
            "Not classified, no cut-off set: Height",
            false,
        ),
        (
            report([without_cut_off(99.0)]),
            "Not classified, no cut-off set: Height, percentile 99.0 (not ancestry-adjusted)",
            false,
        ),
        (
            report([sum_only(), coronary(95.0)]),
            "High polygenic score: Coronary artery disease. Incomplete. Not assessed: Type 2 diabetes",
            true,
        ),
        (
            with_heart(report([coronary(3.0)]), heart((0.22, High), Some((0.1, Intermediate)))),
            "Ten-year cardiovascular risk: high (22 in 100, PCE alone)",
            true,
        ),
        (
            with_heart(report([coronary(90.0)]), heart((0.15, Intermediate), Some((0.22, High)))),
            "Ten-year cardiovascular risk: high (22 in 100, PCE with score)",
            true,
        ),
    ];
    for (report, headline, actionable) in cases {
        let summary = summary(&report, En);
        assert_eq!((summary.headline.as_str(), summary.actionable), (headline, actionable));
    }
}

#[test]
fn the_patient_reads_risk_in_people_and_hears_what_gave_no_result() {
    let mut report = typical();
    report.analysis.scores.push(refused(RefusalKind::Overlap));
    let expected = [
        (En, ["genetic score is high", "Atrial fibrillation: no result", "12 in 100", "23 in 100", "not a diagnosis"]),
        (It, ["genetico è elevato", "Fibrillazione atriale: nessun risultato", "12 su 100", "23 su 100", "diagnosi"]),
    ];
    for (language, phrases) in expected {
        let plain = summary(&report, language).plain.join("\n");
        assert!(phrases.iter().all(|phrase| plain.contains(phrase)) && !plain.contains("PCE"), "{plain}");
    }
}

#[test]
fn no_figure_is_rounded_to_an_end_or_across_its_boundary() {
    let scores = [coronary(94.98), coronary(99.999), coronary(0.002)];
    let report = with_heart(report(scores), heart((0.07496, Borderline), Some((0.1997, Intermediate))));
    let [en, it] = Printed::both("boundaries", &report);
    en.says(&["Percentile 94.9: below", "Percentile above 99.9", "Percentile below 0.1"]);
    en.page_says(0, &["Ten-year cardiovascular risk: PCE alone 7 in 100 (7.4%) Risk: borderline"]);
    en.says(&["7 in 100 (7.4%), borderline", "19.9 in 100 (19.9%), intermediate"]);
    it.says(&["Percentile 94,9: sotto", "Percentile superiore a 99,9", "19,9 su 100 (19,9%), intermedio"]);
    let [en, it] = Printed::both("tiny-risk", &with_heart(crate::cases::report([]), heart((0.004, Low), None)));
    en.says(&["fewer than 1 in 100 (0.4%), low", "No polygenic score is part of this estimate"]);
    it.says(&["meno di 1 su 100 (0,4%), basso"]);
}
