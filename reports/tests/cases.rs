//! Reports about nobody.

use aps_common::{
    absolute_risk::{AbsoluteRisk, RiskAtAge},
    ancestry::{Ancestry, GroupPoints},
    heart::{HeartModel, HeartResult, HeartRisk, RiskCategory},
    report::{AnalysedScore, Report},
    score::{LeftOut, LeftOutReason, PercentileBasis, Refusal, RefusalKind},
};
use serde_json::{from_value, json};

/// A signed report with these scores and nothing amiss.
pub(crate) fn report(scores: impl Into<Vec<AnalysedScore>>) -> Report {
    from_value(json!({
        "schemaVersion": 1, "synthetic": false, "version": 1, "rejectedSpecimens": [], "caveats": [],
        "signature": { "name": "Dr Elena Conti", "signedAt": "2026-03-09T14:05:00Z", "automatic": false },
        "lab": {
            "name": "Example Genetics", "address": "Via Esempio 12, 00100 Roma", "phone": "+39 06 0000 0000",
            "email": "lab@example.org", "accreditation": "CLIA 00D0000000",
        },
        "patient": {
            "patientId": "P-7K2M9Q", "firstName": "Maria", "lastName": "Rossi", "dateOfBirth": "1968-04-03",
            "sex": "female",
        },
        "order": {
            "orderId": "O-4T8W1Z", "product": "PRS", "productNameEn": "Polygenic risk report",
            "productNameIt": "Referto di rischio poligenico", "clinic": "Example Clinic", "physician": "Dr Paul Green",
            "indication": "Father with early heart attack", "registeredAt": "2026-03-01T09:00:00Z",
        },
        "specimen": {
            "barcode": "BC000123", "source": "saliva", "collectedOn": "2026-03-02", "receivedAt": "2026-03-04T08:30:00Z",
        },
        "analysis": {
            "analysisId": "A-9X3C5V", "analysedAt": "2026-03-06T11:00:00Z", "programVersion": "0.1.0",
            "scores": scores.into(), "references": [],
            "genotypes": {
                "sample": "BC000123", "build": "GRCh38", "source": "vcf", "absence": "unmeasured",
                "qc": { "sites": 650000, "called": 646100, "nonReference": 1, "heterozygous": 1, "measuredBases": 0 },
                "checksum": "a1".repeat(32), "inputChecksums": ["b2".repeat(32)], "minCallRate": 0.98,
            },
        },
    }))
    .unwrap()
}

/// A coronary score with a cited effect and a cut-off at 95.
pub(crate) fn coronary(percentile: f64) -> AnalysedScore {
    from_value(json!({
        "sample": "BC000123", "score": "CAD-1", "sum": 1.2345678, "matched": 2019, "total": 2263, "z": 1.927,
        "percentile": percentile, "population": "European", "percentileBasis": "frequencies",
        "ancestryAdjusted": false, "varianceCovered": 0.912, "flipped": 3, "assumedReference": 0,
        "leftOut": [{ "reason": "ambiguous", "variants": 241 }, { "reason": "noCall", "variants": 3 }],
        "version": 2, "checksum": "c3".repeat(32), "relativeRisk": 2.073, "high": percentile >= 95.0,
        "info": {
            "format": "pgsCatalog", "catalogId": "PGS999999", "traitName": "CAD", "citation": "Example A et al. (2020)",
            "build": "GRCh38", "variants": 2263, "percentileBasis": "frequencies", "populations": [],
        },
        "settings": { "ambiguous": "drop", "minOverlap": 0.75, "haploid": "doubled" },
        "meaning": {
            "conditionEn": "Coronary artery disease", "conditionIt": "Malattia coronarica", "coronary": true,
        },
        "effect": { "measure": "hazardRatio", "perSd": 1.53, "citation": "Example B et al. (2021)" },
        "guidance": { "subject": "CAD-1", "highPercentile": 95.0 },
    }))
    .unwrap()
}

pub(crate) fn named(mut score: AnalysedScore, name: &str, en: &str, it: &str) -> AnalysedScore {
    score.result.score = name.into();
    (score.meaning.condition_en, score.meaning.condition_it) = (Some(en.into()), Some(it.into()));
    score.meaning.coronary = false;
    score
}

pub(crate) fn without_cut_off(percentile: f64) -> AnalysedScore {
    let mut score = named(coronary(percentile), "HEIGHT-1", "Height", "Statura");
    (score.guidance, score.effect, score.high, score.relative_risk) = (None, None, None, None);
    score
}

pub(crate) fn sum_only() -> AnalysedScore {
    let mut score = named(coronary(50.0), "T2D-1", "Type 2 diabetes", "Diabete di tipo 2");
    (score.result.z, score.result.percentile, score.result.percentile_basis) = (None, None, None);
    (score.high, score.relative_risk) = (None, None);
    score
}

pub(crate) fn refused(kind: RefusalKind) -> AnalysedScore {
    let mut score = named(sum_only(), "AF-1", "Atrial fibrillation", "Fibrillazione atriale");
    let result = &mut score.result;
    (result.sum, result.variance_covered, result.flipped) = (None, None, 0);
    result.refusal = Some(Refusal { kind, message: "Refused.".into() });
    (result.matched, result.left_out) = match kind {
        RefusalKind::Overlap => (63, vec![LeftOut { reason: LeftOutReason::NotMeasured, variants: 2200 }]),
        RefusalKind::Build | RefusalKind::Genome => (0, Vec::new()),
    };
    if kind == RefusalKind::Build {
        score.info.build = Some(aps_common::Build::GRCh37);
    }
    score
}

pub(crate) fn heart(alone: (f64, RiskCategory), combined: Option<(f64, RiskCategory)>) -> HeartResult {
    let inputs = json!({
        "sex": "female", "age": 57.0, "race": "white", "totalCholesterol": 5.5, "hdl": 1.29, "unit": "mmol/L",
        "systolic": 142.0, "treated": true, "smoker": true, "diabetes": false,
    });
    let (combined_risk, combined_category) = combined.unzip();
    let ((risk, category), scale) = (alone, HeartModel::Pce.scale());
    HeartResult {
        inputs: from_value(inputs).unwrap(),
        estimate: Some(HeartRisk {
            risk,
            category,
            combined_risk,
            combined_category,
            scale,
            variant: None,
            outcomes: Vec::new(),
        }),
        out_of_range: Vec::new(),
        combined_with: combined.map(|_| "CAD-1".into()),
    }
}

pub(crate) fn with_heart(mut report: Report, heart: HeartResult) -> Report {
    report.analysis.heart = Some(heart);
    report
}

/// A high coronary score that lifts an intermediate PCE into the high category.
pub(crate) fn typical() -> Report {
    let risk = heart((0.121, RiskCategory::Intermediate), Some((0.2346, RiskCategory::High)));
    with_heart(report([coronary(97.3)]), risk)
}

/// An adjusted coronary score, with the effect of the group AFR, whose risk from 57 to 80 is `risk`.
pub(crate) fn adjusted(percentile: f64, risk: f64) -> AnalysedScore {
    let mut score = coronary(percentile);
    let result = &mut score.result;
    (result.ancestry_adjusted, result.percentile_basis) = (true, Some(PercentileBasis::Panel));
    (result.population, score.effect_group) = (Some("AFR".into()), Some("AFR".into()));
    let at = |age: u32| {
        let share = (f64::from(age - 57) / 23.0).powf(1.6);
        RiskAtAge { age, risk: risk * share, population: 0.118 * share }
    };
    score.absolute_risk = Some(AbsoluteRisk {
        from_age: 57,
        lifetime: at(80),
        ten_years: Some(at(67)),
        curve: (57..=80).map(at).collect(),
        population: "Exampleland".into(),
        citation: "Example Registry (2019)".into(),
    });
    score
}

/// A report whose patient lies among the group AFR of a panel of five spirals.
pub(crate) fn placed(scores: impl Into<Vec<AnalysedScore>>) -> Report {
    let centres =
        [("AFR", 60.0, 2.0), ("AMR", -12.0, -8.0), ("EAS", -28.0, 42.0), ("EUR", -22.0, -34.0), ("SAS", -16.0, 4.0)];
    let group = |(name, across, up): (&str, f64, f64)| {
        let point = |turn: f64| vec![across + turn.sqrt() * turn.cos(), up + turn.sqrt() * turn.sin(), 0.0, 0.0];
        GroupPoints { name: name.into(), people: 500, points: (0..60).map(f64::from).map(point).collect() }
    };
    let mut report = report(scores);
    report.analysis.ancestry = Some(Ancestry {
        pcs: vec![55.0, -1.0, 0.5, 0.1],
        sites_used: 8104,
        sites_total: 8227,
        group: Some("AFR".into()),
        between_groups: false,
        doubt: None,
        groups: centres.map(group).into(),
    });
    report
}
