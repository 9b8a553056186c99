//! Reports about nobody.

use aps_common::{
    heart::{HeartResult, HeartRisk, RiskCategory},
    report::{AnalysedScore, Report},
    score::{LeftOut, LeftOutReason, Refusal, RefusalKind},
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
            "scores": scores.into(),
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
        "ancestryAdjusted": false, "varianceCovered": 0.912, "flipped": 3,
        "leftOut": [{ "reason": "ambiguous", "variants": 241 }, { "reason": "noCall", "variants": 3 }],
        "version": 2, "checksum": "c3".repeat(32), "relativeRisk": 2.073, "high": percentile >= 95.0,
        "info": {
            "format": "pgsCatalog", "catalogId": "PGS999999", "traitName": "CAD", "citation": "Example A et al. (2020)",
            "build": "GRCh38", "variants": 2263, "percentileBasis": "frequencies", "populations": [],
        },
        "settings": { "ambiguous": "drop", "minOverlap": 0.75, "haploid": "doubled" },
        "meaning": {
            "conditionEn": "Coronary artery disease", "conditionIt": "Malattia coronarica", "coronary": true,
            "effect": { "measure": "hazardRatio", "perSd": 1.53, "citation": "Example B et al. (2021)" },
            "highPercentile": 95.0,
        },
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
    (score.meaning.high_percentile, score.meaning.effect, score.high, score.relative_risk) = (None, None, None, None);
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
        RefusalKind::Build => (0, Vec::new()),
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
    HeartResult {
        inputs: from_value(inputs).unwrap(),
        estimate: Some(HeartRisk { risk: alone.0, category: alone.1, combined_risk, combined_category }),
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
