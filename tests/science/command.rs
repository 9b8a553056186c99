//! `aps run score` on synthetic files.

use std::fs::{self, File};

use aps_common::Sex;
use aps_pipelines::synthetic::{Genome, Origin, Person};
use tempfile::TempDir;

use super::{aps_run, assert_near, read_table, tool};

/// `people.vcf` with a woman and a man, and `risk.txt`.
fn files() -> TempDir {
    let (folder, genome) = (tempfile::tempdir().unwrap(), Genome::new(1));
    let create = |name| File::create(folder.path().join(name)).unwrap();
    let people = [("001", Sex::Female, 1), ("002", Sex::Male, 2)];
    let people = people.map(|(name, sex, seed)| Person {
        name: name.into(),
        sex,
        seed,
        missing: 0.02,
        origin: Origin::Ancestral,
    });
    genome.write_vcf(&people, create("people.vcf")).unwrap();
    genome.write_score("risk", "A trait", 1, 2000, create("risk.txt")).unwrap();
    folder
}

fn edit(folder: &TempDir, from: &str, to: &str, change: impl FnOnce(String) -> String) {
    fs::write(folder.path().join(to), change(fs::read_to_string(folder.path().join(from)).unwrap())).unwrap();
}

#[test]
fn every_encoding_gives_the_same_result_and_none_may_be_cut() {
    let folder = files();
    let expected = aps_run(folder.path(), "score --score risk.txt people.vcf --threads 1").succeeded();
    assert!(expected[0]["sample"] == "001" && expected[0]["score"] == "risk" && expected[0]["percentile"].is_f64());
    for (program, arguments) in [("gzip", "-c"), ("bgzip", "-c"), ("bcftools", "view -Ob"), ("bcftools", "view -Ou")] {
        let bytes = tool(program, arguments, folder.path().join("people.vcf"));
        fs::write(folder.path().join("encoded"), &bytes).unwrap();
        assert_eq!(aps_run(folder.path(), "score --threads 3 --score risk.txt encoded").succeeded(), expected);
        for length in [bytes.len() / 2 + 1, bytes.len() - 28, bytes.len() - 1] {
            fs::write(folder.path().join("cut"), &bytes[..length]).unwrap();
            assert!(aps_run(folder.path(), "score --score risk.txt cut").failed_with("cut short").is_empty());
            aps_run(folder.path(), "inspect cut").failed_with("cut short");
        }
    }
}

#[test]
fn sums_agree_with_plink2() {
    let folder = files();
    let path = |name: &str| folder.path().join(name).display().to_string();
    fs::write(path("sex.tsv"), "#IID\tSEX\n001\t2\n002\t1\n").unwrap();
    edit(&folder, "risk.txt", "by_id.txt", |text| {
        text.lines().filter(|line| !line.starts_with('#')).map(|line| line.replacen('\t', ":", 1) + "\n").collect()
    });
    let plink =
        |arguments: String| tool("plink2", &format!("{arguments} --threads 1 --memory 640 --out"), path("plink"));
    plink(format!("--vcf {} --update-sex {} --set-all-var-ids @:# --make-pgen", path("people.vcf"), path("sex.tsv")));
    plink(format!(
        "--pfile {} --score {} 1 2 4 header no-mean-imputation cols=scoresums",
        path("plink"),
        path("by_id.txt")
    ));
    let results = aps_run(folder.path(), "score --score risk.txt --ambiguous keep people.vcf").succeeded();
    let expected = read_table(&folder.path().join("plink.sscore"), '\t');
    assert_eq!((results.len(), expected.len()), (2, 2));
    results
        .iter()
        .zip(expected)
        .for_each(|(result, expected)| assert_near(&result["sum"], &expected["SCORE1_SUM"], 1e-5));
}

#[test]
fn a_refused_score_does_not_stop_the_others() {
    let folder = files();
    edit(&folder, "risk.txt", "old.txt", |text| text.replace("GRCh38", "GRCh37"));
    let results = aps_run(folder.path(), "score --score old.txt risk.txt people.vcf --left-out out.tsv")
        .failed_with("old was refused for 001 (and 1 more). The score is on GRCh37 and the genotypes are on GRCh38.");
    assert_eq!(results.iter().map(|result| result["sum"].is_f64()).collect::<Vec<_>>(), [false, true, false, true]);
    let left_out = read_table(&folder.path().join("out.tsv"), '\t');
    let listed = left_out.iter().filter(|row| row["sample"] == "002" && row["score"] == "risk").count();
    assert_eq!(results[3]["matched"], 2000 - listed);
}

#[test]
fn the_build_is_asked_for_and_never_overruled() {
    let folder = files();
    let unnamed = |text: String| {
        text.lines()
            .filter(|line| !line.contains("GRCh38") && !line.starts_with("##contig"))
            .map(|line| format!("{line}\n"))
            .collect()
    };
    edit(&folder, "people.vcf", "bare.vcf", unnamed);
    edit(&folder, "risk.txt", "bare.txt", unnamed);
    for inputs in ["risk.txt bare.vcf", "bare.txt people.vcf"] {
        aps_run(folder.path(), &format!("score --score {inputs}")).failed_with("say whether it is GRCh37 or GRCh38");
        aps_run(folder.path(), &format!("score --build hg38 --score {inputs}")).succeeded();
    }
    aps_run(folder.path(), "score --build GRCh37 --score risk.txt people.vcf").failed_with("its header says GRCh38");
}
