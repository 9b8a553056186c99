//! Ancestry is similarity, and a doubt about it leaves no number.

use aps_common::{
    Language::En,
    ancestry::{Adjustment, AdjustmentObstacle, AncestryDoubt},
    score::{Refusal, RefusalKind},
};
use aps_reports::summary;

use crate::{cases::*, printed::Printed};

#[test]
fn an_adjusted_score_names_the_similar_group_and_has_no_caution_about_adjustment() {
    let report = placed([adjusted(41.0, 0.1)]);
    let [en, it] = Printed::both("adjusted", &report);
    en.says(&[
        "the percentile is among people of similar genetic ancestry",
        "measured in people similar to the group AFR (African)",
        "Most similar reference group: AFR (African)",
        "no statement of ethnicity",
        "does not make a score predict equally well",
        "8,104 of its 8,227 sites",
        "PC1",
    ]);
    it.says(&["Gruppo di riferimento più simile: AFR (africano)", "non di un'indicazione di etnia"]);
    en.never_says(&["ancestry-adjusted", "Reference population:", "No effect is recorded"]);
    it.never_says(&["correzione per ascendenza:"]);
    [en, it].iter().for_each(Printed::stays_on_the_paper);
    let summary = summary(&report, En);
    assert_eq!(summary.headline, "Polygenic score below the cut-off: Coronary artery disease");
    assert!(summary.complete && !summary.plain.concat().contains("does not take your ancestry"));
}

#[test]
fn a_borrowed_effect_a_mixed_ancestry_and_an_unadjusted_score_each_get_their_caution() {
    let mut unadjusted = without_cut_off(60.0);
    let obstacle = Some(AdjustmentObstacle::PanelLacksVariants);
    unadjusted.result.adjustment = Some(Adjustment { in_panel: 10, shared: 10, obstacle });
    let mut report = placed([adjusted(41.0, 0.1), unadjusted]);
    report.analysis.scores[0].effect_group = None;
    Printed::new("general-effect", &report, En, None).says(&[
        "No effect is recorded for the group AFR (African)",
        "Not ancestry-adjusted (the panel lacks too many of the score's variants)",
    ]);
    assert!(summary(&report, En).plain.concat().contains("For some of the scores"));

    report.analysis.ancestry.as_mut().unwrap().between_groups = true;
    let printed = Printed::new("between", &report, En, None);
    printed.says(&["lies between the reference groups", "The nearest is AFR", "the cited effect may fit less well"]);
    printed.never_says(&["Most similar"]);
}

#[test]
fn a_patient_who_cannot_be_placed_gets_no_number() {
    for (doubt, cause, is_drawn) in [
        (AncestryDoubt::FarFromGroups, "resemble no group", true),
        (AncestryDoubt::TooFewSites, "Too few of the ancestry panel's sites", false),
    ] {
        let mut report = placed([sum_only()]);
        let ancestry = report.analysis.ancestry.as_mut().unwrap();
        (ancestry.group, ancestry.doubt) = (None, Some(doubt));
        let printed = Printed::new(&format!("doubt-{doubt}"), &report, En, None);
        printed
            .page_says(0, &["No result. Not assessed: Type 2 diabetes", cause, "This is not a low or normal result"]);
        printed.never_says(&["1.2345", "Most similar", "Relative risk"]);
        assert_eq!(printed.contains("PC1"), is_drawn);
        assert!(!summary(&report, En).complete);
    }
}

#[test]
fn only_the_variants_shared_with_the_panel_count_as_used() {
    let (mut ranked, mut too_few) = (adjusted(41.0, 0.1), sum_only());
    ranked.result.adjustment = Some(Adjustment { in_panel: 2100, shared: 1900, obstacle: None });
    too_few.result.adjustment = Some(Adjustment { in_panel: 1750, shared: 1600, obstacle: None });
    too_few.result.refusal = Some(Refusal { kind: RefusalKind::Overlap, message: "Refused.".into() });
    let printed = Printed::new("shared", &placed([ranked, too_few]), En, None);
    printed.says(&["Variants used: 1,900 of 2,263 (84.0%)", "Not comparable in the ancestry panel: 119"]);
    printed.says(&["1,600 of 2,263 (70.7%), against a minimum of 75%"]);
    printed.never_says(&["2,019 of", "91.2%"]);
}
