use serde_json::json;

use super::{aps_run, files_in};
use crate::support::shared_data;

#[test]
fn the_specifications_valid_files_pass_and_no_invalid_one_panics() {
    let Some(suite) = shared_data("sequencing/vcf_conformance") else { return };
    let inspect_all = |kind: &str| {
        let files = ["4.2", "4.3"].into_iter().flat_map(|version| files_in(&suite.join(version).join(kind)));
        let names = files.map(|file| file.strip_prefix(&suite).unwrap().display().to_string());
        names.map(|name| (aps_run(&suite, &format!("inspect {name}")), name)).collect::<Vec<_>>()
    };
    let (valid, invalid) = (inspect_all("passed"), inspect_all("failed"));
    assert_eq!((valid.len(), invalid.len()), (50, 414));
    for (ran, name) in valid {
        let text = std::fs::read_to_string(suite.join(&name)).unwrap();
        assert_eq!(ran.succeeded()[0]["records"], text.lines().filter(|line| !line.starts_with('#')).count(), "{name}");
    }
    for (ran, name) in invalid.into_iter().filter(|(ran, _)| ran.code != Some(0)) {
        ran.failed_with(&name);
    }
}

#[test]
fn real_callers_files_are_counted() {
    let Some(callers) = shared_data("sequencing/vcf_callers") else { return };
    for (file, records, samples, build) in [
        ("gatk4_haplotypecaller.b37.vcf", 156, 1, Some("GRCh37")),
        ("gatk4_haplotypecaller.b37.g.vcf", 867, 1, Some("GRCh37")),
        ("dragen.g.vcf", 5, 1, Some("GRCh38")),
        ("dragen_male_chrX_haploid.g.vcf", 2000, 1, Some("GRCh38")),
        ("gatk_gcnv_1000G.vcf.gz", 864, 200, Some("GRCh37")),
        ("deepvariant_glnexus_vep.vcf", 1, 1, Some("GRCh38")),
        ("expansionhunter.vcf", 68, 1, None),
        ("sv_trio_merged.vcf.gz", 19, 3, Some("GRCh37")),
        ("iontorrent_tvc.vcf", 1, 1, None),
    ] {
        let expected = json!({"kind": "vcf", "records": records, "samples": samples, "build": build});
        assert_eq!(aps_run(&callers, &format!("inspect {file}")).succeeded(), [expected], "{file}");
    }
}

#[test]
fn real_scoring_files_are_counted() {
    let Some(scores) = shared_data("risk/scores") else { return };
    for (file, variants, build) in [
        ("PGS000001.txt.gz", 77, None),
        ("PGS000001_format1.txt.gz", 77, None),
        ("PGS000012_hmPOS_GRCh37.txt.gz", 49_310, Some("GRCh37")),
        ("PGS000662_hmPOS_GRCh38.txt.gz", 269, Some("GRCh38")),
        ("PGS000899.txt.gz", 176, Some("GRCh37")),
        ("PGS000957.txt.gz", 11_276, Some("GRCh37")),
        ("PGS001229_GRCh38_no_header.txt.gz", 51_209, None),
        ("odd/PGS000001_hmPOS_GRCh37.txt", 77, Some("GRCh37")),
        ("odd/complex_variants_PGS000021.txt", 33, None),
        ("../prs313/BCAC_313_PRS.prs", 313, Some("GRCh37")),
    ] {
        let found = aps_run(&scores, &format!("inspect {file}")).succeeded().remove(0);
        assert_eq!(
            json!([found["kind"], found["variants"], found["build"]]),
            json!(["score", variants, build]),
            "{file}"
        );
    }
    for file in ["odd/bad_harmonised.txt", "odd/invalid_scorefile.txt"] {
        aps_run(&scores, &format!("inspect {file}")).failed_with("no variant has a chromosome and a position");
    }
}
