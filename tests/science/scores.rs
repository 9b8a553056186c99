use std::fs;

use serde_json::{Value, json};

use super::{aps_run, assert_near, read_table, tool};
use crate::support::shared_data;

const HEIGHT: &str = "score --score scores/height_subset_GRCh38.txt genotypes/kg_patients.vcf.gz";

fn left_out(result: &Value, reason: &str) -> u64 {
    let found = result["leftOut"].as_array().unwrap().iter().find(|left_out| left_out["reason"] == reason);
    found.map_or(0, |left_out| left_out["variants"].as_u64().unwrap())
}

#[test]
fn matches_agree_with_pgscatalog_match_and_sums_with_plink2() {
    let Some(risk) = shared_data("risk") else { return };
    let sums = read_table(&risk.join("expected/kg_patients_scores.tsv"), '\t');
    let counts = read_table(&risk.join("expected/match_counts.tsv"), '\t');
    assert_eq!((sums.len(), counts.len()), (260, 7));
    for expected in counts {
        let (name, build) = (&expected["score"], &expected["build"]);
        let file = match name.as_str() {
            "height_subset" => format!("{name}_{build}.txt"),
            "PGS003353" => format!("{name}_hmPOS_{build}.txt"),
            _ => format!("{name}_hmPOS_{build}.txt.gz"),
        };
        let vcf = if build == "GRCh38" { "kg_patients" } else { "kg_patients_grch37" };
        let results =
            aps_run(&risk, &format!("score --min-overlap 0 --score scores/{file} genotypes/{vcf}.vcf.gz")).succeeded();
        assert_eq!(results.len(), sums.len());
        for (result, sums) in results.iter().zip(&sums) {
            assert_eq!(json!([result["sample"], result["score"]]), json!([sums["#IID"], name]));
            assert_near(&result["sum"], &sums[name], 1e-5);
            for (field, column) in [("total", "rows"), ("matched", "matched"), ("flipped", "flipped")] {
                assert_near(&result[field], &expected[column], 0.0);
            }
            assert_eq!(left_out(result, "ambiguous").to_string(), expected["excluded_ambiguous"]);
        }
    }
}

#[test]
fn a_mans_x_can_count_once() {
    let Some(risk) = shared_data("risk") else { return };
    let results = aps_run(&risk, &format!("{HEIGHT} --haploid single")).succeeded();
    assert_eq!(results.len(), 260);
    for (result, sums) in results.iter().zip(read_table(&risk.join("expected/kg_patients_scores.tsv"), '\t')) {
        assert_near(&result["sum"], &sums["height_subset_maleX01"], 1e-5);
    }
}

#[test]
fn a_genome_wide_score_on_exonic_sites_is_refused() {
    let Some(risk) = shared_data("risk") else { return };
    let arguments = "score --score scores/PGS000116_hmPOS_GRCh37.txt.gz genotypes/kg_patients_grch37.vcf.gz";
    let results = aps_run(&risk, arguments).failed_with("Only 421 of the score's 40079 variants");
    assert_eq!(results.len(), 260);
    assert!(results.iter().all(|result| result["sum"].is_null() && result["refusal"]["kind"] == "overlap"));
}

#[test]
fn prs313_agrees_with_canrisks_vcf2prs() {
    let Some(prs313) = shared_data("risk/prs313") else { return };
    let cases = read_table(&prs313.join("expected.tsv"), '\t');
    assert_eq!(cases.len(), 19);
    for case in cases {
        let results = aps_run(&prs313, &format!("score --score {} {}", case["model"], case["vcf"])).succeeded();
        let result = results.iter().find(|result| result["sample"] == case["sample"]).unwrap();
        assert_eq!(json!([result["score"], result["matched"]]), json!(["BCAC_313_PRS", 313]));
        for (field, column) in [("sum", "raw"), ("z", "z"), ("percentile", "percentile")] {
            assert_near(&result[field], &case[column], 1e-5);
        }
    }
}

#[test]
fn dominant_recessive_and_per_dosage_weights_add_up() {
    let Some(scores) = shared_data("risk/scores") else { return };
    for (file, build, sums) in [
        ("PGS000802_hmPOS_GRCh37.txt", "GRCh37", ["0", "1.914", "4.536"]),
        ("PGS004255_hmPOS_GRCh38.txt.gz", "GRCh38", ["-0.1302368", "0.1961997", "0.8775154"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let text = String::from_utf8(tool("gzip", "-dcf", scores.join(file))).unwrap();
        let rows: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
        fs::write(folder.path().join("rows"), rows.join("\n")).unwrap();
        let mut vcf = "##fileformat=VCFv4.2\n#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT none one two\n".to_owned();
        for row in read_table(&folder.path().join("rows"), '\t') {
            let [chromosome, position, other, effect] =
                ["hm_chr", "hm_pos", "other_allele", "effect_allele"].map(|name| &row[name]);
            vcf += &format!("{chromosome} {position} . {other} {effect} . . . GT 0/0 0/1 1/1\n");
        }
        fs::write(folder.path().join("a.vcf"), vcf.replace(' ', "\t")).unwrap();
        fs::write(folder.path().join("score"), text).unwrap();
        let results =
            aps_run(folder.path(), &format!("score --score score --ambiguous keep --build {build} a.vcf")).succeeded();
        assert_eq!(results.len(), 3);
        results.iter().zip(sums).for_each(|(result, sum)| assert_near(&result["sum"], sum, 1e-7));
    }
}

#[test]
fn a_site_absent_from_a_variants_only_genome_is_not_reference() {
    let Some(risk) = shared_data("risk") else { return };
    let arguments =
        "score --score scores/PGS003378_hmPOS_GRCh38.txt.gz --ambiguous keep genotypes/HG001_single-sample_GIAB.vcf.gz";
    aps_run(&risk, arguments).failed_with("only the sites where the person differs from the reference");
    let result = aps_run(&risk, &format!("{arguments} --min-overlap 0")).succeeded().remove(0);
    assert_eq!((result["matched"].as_u64(), left_out(&result, "notMeasured")), (Some(62), 66));
    // 61 rows sum to 1.9761. The other is T/C in the score and a heterozygous A/G here, and weighs 0.0856.
    assert_eq!(result["flipped"], 1);
    assert_near(&result["sum"], &(1.9761 + 0.0856).to_string(), 1e-9);
}
