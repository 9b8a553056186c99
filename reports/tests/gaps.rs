//! Not measured is never normal.

use aps_common::{
    Language, Sex,
    absolute_risk::NoAbsoluteRisk,
    ancestry::AncestryDoubt,
    heart::{CholesterolUnit, HeartModel, RiskCategory},
    report::{Caveat, HoldKind, RejectedSpecimen, RejectionReason, Report},
    score::RefusalKind,
};
use aps_reports::Error;

use crate::{cases::*, printed::Printed};

fn out_of_range() -> Report {
    let mut heart = heart((0.0, RiskCategory::Low), None);
    (heart.inputs.age, heart.estimate, heart.out_of_range) = (34.0, None, vec!["age".into()]);
    with_heart(report([coronary(20.0)]), heart)
}

#[test]
fn a_score_without_a_percentile_is_not_assessed() {
    let mut for_men = named(coronary(99.0), "PC-1", "Prostate cancer", "Tumore della prostata");
    for_men.meaning.sex = Some(Sex::Male);
    let report =
        report([coronary(20.0), refused(RefusalKind::Overlap), refused(RefusalKind::Build), sum_only(), for_men]);
    let [en, it] = Printed::both("gaps", &report);
    en.page_says(0, &["Incomplete. Not assessed: 4 of 5 scores", "Not assessed: no result", "Not assessed: sum only"]);
    en.says(&[
        "63 of 2,263 (2.8%), against a minimum of 75%",
        "genome build (GRCh37) does not match that of the genotypes. A result needs a chain file",
        "On another genome build: 2,263",
        "The weighted sum is 1.23457",
        "applies only to men",
        "This is not a low or normal result",
    ]);
    it.page_says(0, &["Incompleto. Non valutato: 4 punteggi su 5", "Non valutato: solo somma"]);
    it.says(&[
        "63 su 2.263 (2,8%)",
        "La somma pesata è 1,23457",
        "solo agli uomini",
        "Non si tratta di un risultato basso",
    ]);
    en.never_says(&["99.0"]);
}

#[test]
fn a_pce_out_of_range_names_the_input() {
    let [en, it] = Printed::both("out-of-range", &out_of_range());
    en.page_says(0, &["Incomplete. Not assessed: cardiovascular risk", "Age: 34 years (valid: 40 to 79 years)"]);
    it.page_says(0, &["Incompleto. Non valutato: rischio cardiovascolare", "Età: 34 anni (validità: da 40 a 79 anni)"]);
    en.never_says(&["in 100"]);
    let mut longer = out_of_range();
    longer.analysis.scores.extend([without_cut_off(60.0), coronary(99.0)]);
    let printed = Printed::new("overview", &longer, Language::En, None);
    printed.page_says(0, &["Ten-year cardiovascular risk none Not assessed: no result"]);
}

#[test]
fn the_printed_ranges_are_those_that_the_pce_enforces() {
    for unit in [CholesterolUnit::MgPerDl, CholesterolUnit::MmolPerL] {
        let mut report = out_of_range();
        let inputs = &mut report.analysis.heart.as_mut().unwrap().inputs;
        let factors = &mut inputs.factors;
        (factors.unit, factors.total_cholesterol, factors.hdl, factors.systolic) = (unit, 999.0, 999.0, 999.0);
        let refused = inputs.out_of_range();
        let json = String::from_utf8(aps_reports::json(&report, Language::En).unwrap()).unwrap();
        assert_eq!(refused.len(), 4);
        for input in refused {
            let range = input.message.rsplit_once("only for ").unwrap().1.trim_end_matches('.');
            assert!(json.contains(&format!("(valid: {range})")), "{range}");
        }
    }
}

#[test]
fn trouble_with_the_sample_is_on_the_first_page() {
    let mut report = report([coronary(20.0)]);
    let when = report.order.registered_at;
    report.analysis.genotypes.as_mut().unwrap().summary.qc.called = 636_990;
    report.caveats = vec![Caveat { kind: HoldKind::Identity, lifted_by: "Dr Bianchi".into(), lifted_at: when }];
    report.rejected_specimens = vec![RejectedSpecimen {
        barcode: Some("BC000099".into()),
        reason: RejectionReason::Clotted,
        rejected_at: when,
    }];
    let [en, it] = Printed::both("doubts", &report);
    en.page_says(0, &["Caution: identity hold lifted, call rate below the limit", "97.9% (limit 98%)"]);
    en.page_says(0, &["lifted by Dr Bianchi on 1 Mar 2026", "(barcode BC000099) was rejected on 1 Mar 2026: clotted"]);
    it.page_says(0, &["Attenzione: blocco per identità rimosso", "97,9% (limite 98%)", "01/03/2026: coagulato"]);
    let plain = aps_reports::summary(&report, Language::En).plain.join(" ");
    assert!(plain.contains("A check that the sample is yours") && plain.contains("Less of your DNA"), "{plain}");
}

#[test]
fn an_empty_analysis_is_no_result() {
    let mut report = report([]);
    report.analysis.genotypes = None;
    let [en, it] = Printed::both("empty", &report);
    en.says(&["No result: nothing was assessed"]);
    it.says(&["Nessun risultato: nulla è stato valutato"]);
}

#[test]
fn an_analysis_that_contradicts_itself_gets_no_report() {
    let faults: [fn(&mut Report); 15] = [
        |report| report.analysis.scores[0].high = Some(false),
        |report| report.analysis.scores[0].result.sum = Some(f64::NAN),
        |report| report.analysis.scores[0].result.percentile = Some(140.0),
        |report| report.analysis.heart.as_mut().unwrap().inputs.age = 30.0,
        |report| report.analysis.heart = Some(heart((0.21, RiskCategory::Low), None)),
        |report| report.analysis.heart.as_mut().unwrap().inputs.model = HeartModel::Pce2018,
        |report| report.analysis.heart.as_mut().unwrap().combined_with = Some("Another".into()),
        |report| report.analysis.ancestry = None,
        |report| report.analysis.ancestry.as_mut().unwrap().doubt = Some(AncestryDoubt::FarFromGroups),
        |report| report.analysis.scores[0].effect_group = Some("EUR".into()),
        |report| report.analysis.scores[0].effect = None,
        |report| report.analysis.scores[0].absolute_risk.as_mut().unwrap().lifetime.risk = 0.1,
        |report| report.analysis.scores[0].no_absolute_risk = Some(NoAbsoluteRisk::NoTable),
        |report| report.analysis.scores[0].result.ancestry_adjusted = false,
        |report| report.analysis.scores.push(sum_only()),
    ];
    let mut sound = placed([adjusted(97.3, 0.23)]);
    sound.analysis.heart = typical().analysis.heart;
    sound.signature.as_mut().unwrap().automatic = true;
    assert!(aps_reports::json(&sound, Language::En).is_ok());
    for fault in faults {
        let mut report = sound.clone();
        fault(&mut report);
        assert!(matches!(aps_reports::pdf(&report, Language::En, None), Err(Error::Inconsistent(_))));
        assert!(matches!(aps_reports::json(&report, Language::En), Err(Error::Inconsistent(_))));
    }
}
