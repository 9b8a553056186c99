//! gVCFs, lists of variants and other builds, against what other programs got from the full genotypes.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::Path,
};

use serde_json::{Value, json};

use super::{aps_run, assert_near, read_table, tool};
use crate::support::shared_data;

const SCORE_HEADER: &str = "#genome_build=GRCh38\nchr_name\tchr_position\teffect_allele\tother_allele\teffect_weight\n";

fn unzipped(path: &Path) -> String {
    String::from_utf8(tool("gzip", "-dcf", path)).unwrap()
}

/// The cells of the lines that do not begin with `#`.
fn rows(text: &str) -> Vec<Vec<&str>> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect()).collect()
}

/// Each of the Broad's weights as a score of its own: its term, or why it has none.
fn terms(gvcf: &Path, case: &str, options: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(gvcf.join(format!("test_{case}.gvcf")), folder.path().join("a.gvcf")).unwrap();
    // The files name no other base than A, but for the REF of the deletion at 320.
    fs::write(folder.path().join("genome.fa"), format!(">1\n{}C{}\n", "A".repeat(320), "A".repeat(679))).unwrap();
    let mut arguments = format!("score --ambiguous keep {options}");
    for (number, row) in read_table(&gvcf.join(format!("test_weights_{case}.txt")), '\t').iter().enumerate() {
        let other = if row["effect_allele"] == row["ref"] { "alt" } else { "ref" };
        let cells = ["contig", "position", "effect_allele", other, "weight"].map(|column| row[column].as_str());
        fs::write(folder.path().join(number.to_string()), format!("{SCORE_HEADER}{}\n", cells.join("\t"))).unwrap();
        arguments += &format!(" --score {number}");
    }
    let term = |result: &Value| match result["sum"].as_f64() {
        Some(sum) => sum.to_string(),
        None => result["leftOut"][0]["reason"].as_str().unwrap().to_owned(),
    };
    aps_run(folder.path(), &format!("{arguments} a.gvcf")).objects.iter().map(term).collect()
}

fn total(terms: &[String]) -> u32 {
    terms.iter().filter_map(|term| term.parse::<u32>().ok()).sum()
}

#[test]
fn a_gvcfs_variants_add_up_as_in_the_broads_scorer() {
    let Some(gvcf) = shared_data("risk/gvcf") else { return };
    let single = terms(&gvcf, "gvcf_variants", "--haploid single");
    assert_eq!(single.join(" "), "2 0 4 8 0 64 filtered noCall noCall 512 1024 2048 4096 8192 0");
    assert_eq!((total(&single), total(&terms(&gvcf, "gvcf_variants", "--haploid doubled"))), (15950, 24142));
}

#[test]
fn a_gvcfs_blocks_differ_from_the_broads_scorer_by_three_stricter_rules() {
    let Some(gvcf) = shared_data("risk/gvcf") else { return };
    let ours = terms(&gvcf, "ref_blocks", "--reference genome.fa");
    let expected = [
        ("noCall", 0),
        ("0", 0),
        ("8", 8),
        ("0", 0),
        // AC and A are a deletion or an insertion here, and a scoring file has no REF column to say which.
        ("ambiguousIndel", 32),
        ("filtered", 0),
        // The block has FILTER LowDepth.
        ("filtered", 128),
        ("notMeasured", 0),
        // The row's alleles are G and C, and the block's REF is A.
        ("otherAlleles", 512),
        ("notMeasured", 0),
        ("2048", 2048),
    ];
    assert_eq!(ours, expected.map(|(ours, _)| ours));
    assert_eq!((total(&ours), expected.iter().map(|(_, broad)| broad).sum::<u32>()), (2056, 2728));
}

#[test]
fn a_list_of_variants_declared_whole_gives_plink2s_sum_of_the_full_genotypes() {
    let Some(risk) = shared_data("risk") else { return };
    let vcf = unzipped(&risk.join("genotypes/kg_patients.vcf.gz"));
    let (records, folder) = (rows(&vcf), tempfile::tempdir().unwrap());
    // The sites are moved side by side, on a genome made of their REF alleles.
    let (mut genome, mut places) = (BTreeMap::<_, String>::new(), HashMap::new());
    for record in &records {
        let bases = genome.entry(&record[0][3..]).or_default();
        let place = *places.entry((&record[0][3..], record[1])).or_insert(bases.len() + 2);
        if bases.len() < place {
            *bases += &"N".repeat(50);
        }
        bases.replace_range(place - 1..place - 1 + record[3].len(), record[3]);
    }
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    write("genome.fa", genome.iter().map(|(name, bases)| format!(">{name}\n{bases}\n")).collect());
    let score = fs::read_to_string(risk.join("scores/height_subset_GRCh38.txt")).unwrap();
    let moved = |row: &Vec<&str>| format!("{}\t{}\t{}\n", row[0], places[&(row[0], row[1])], row[2..].join("\t"));
    write("score.txt", SCORE_HEADER.to_owned() + &rows(&score)[1..].iter().map(moved).collect::<String>());

    let sums = read_table(&risk.join("expected/kg_patients_scores.tsv"), '\t');
    for (column, expected) in sums.iter().enumerate().step_by(65) {
        let mut text = "##fileformat=VCFv4.2\n##reference=GRCh38\n".to_owned();
        text.extend(genome.iter().map(|(name, bases)| format!("##contig=<ID={name},length={}>\n", bases.len())));
        text += "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tperson\n";
        for record in records.iter().filter(|record| record[9 + column].contains('1')) {
            let (place, rest) = (places[&(&record[0][3..], record[1])], record[2..9].join("\t"));
            text += &format!("{}\t{place}\t{rest}\t{}\n", record[0], record[9 + column]);
        }
        write("variants.vcf", text);
        let run = |options: &str| aps_run(folder.path(), &format!("score --score score.txt {options}variants.vcf"));
        let result = run("--whole-genome --reference genome.fa ").succeeded().remove(0);
        assert_near(&result["sum"], &expected["height_subset"], 1e-5);
        // Three more than plink2 counts: the file has other alleles there, so nobody has the effect allele.
        assert!(result["matched"] == 2019 + 3 && result["assumedReference"].as_u64() > Some(500), "{result}");
        if column == 0 {
            run("--reference genome.fa ").failed_with("Declare it a whole genome");
            run("--whole-genome ").failed_with("only the reference genome can say");
        }
    }
}

/// A chain from the SNPs that are on both builds. Neighbours that moved equally far are one block.
fn chain_of(records: &[Vec<&str>]) -> String {
    let pair = |record: &Vec<&str>| {
        let old: i64 = record[7].split_once("POS37=")?.1.split(';').next()?.parse().ok()?;
        Some((record[0].to_owned(), old, record[1].parse::<i64>().ok()? - old))
    };
    let mut pairs: Vec<_> = records.iter().filter_map(pair).collect();
    pairs.sort();
    let chains = pairs.chunk_by(|a, b| (&a.0, a.2) == (&b.0, b.2)).map(|run| {
        let ((name, first, shift), end) = (&run[0], run[run.len() - 1].1);
        let old = format!("{} {} + {} {end}", &name[3..], length(name, 0), first - 1);
        let new = format!("{name} {} + {} {}", length(name, 1), first - 1 + shift, end + shift);
        format!("chain 1 {old} {new} 1\n{}\n\n", end - first + 1)
    });
    chains.collect()
}

/// Of a chromosome in GRCh37 (0) or GRCh38 (1).
fn length(name: &str, build: usize) -> u32 {
    const LENGTHS: [[u32; 23]; 2] = [
        [
            249250621, 243199373, 198022430, 191154276, 180915260, 171115067, 159138663, 146364022, 141213431,
            135534747, 135006516, 133851895, 115169878, 107349540, 102531392, 90354753, 81195210, 78077248, 59128983,
            63025520, 48129895, 51304566, 155270560,
        ],
        [
            248956422, 242193529, 198295559, 190214555, 181538259, 170805979, 159345973, 145138636, 138394717,
            133797422, 135086622, 133275309, 114364328, 107043718, 101991189, 90338345, 83257441, 80373285, 58617616,
            64444167, 46709983, 50818468, 156040895,
        ],
    ];
    LENGTHS[build][name[3..].parse().unwrap_or(23) - 1]
}

#[test]
fn lifted_scores_give_plink2s_sums_on_their_own_build_and_the_catalogs_positions() {
    let Some(risk) = shared_data("risk") else { return };
    let vcf = unzipped(&risk.join("genotypes/kg_patients.vcf.gz"));
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    let run = |score: &str, vcf: &str| {
        fs::copy(risk.join(format!("scores/{score}_hmPOS_GRCh37.txt.gz")), folder.path().join("score")).unwrap();
        aps_run(folder.path(), &format!("score --min-overlap 0 --chain a.chain --score score {vcf}")).succeeded()
    };
    write("a.chain", chain_of(&rows(&vcf)));
    let on_both = vcf.lines().filter(|line| line.starts_with('#') || line.contains("POS37="));
    write("patients.vcf", on_both.flat_map(|line| [line, "\n"]).collect());
    let sums = read_table(&risk.join("expected/kg_patients_scores.tsv"), '\t');
    for score in ["PGS000116", "PGS001818"] {
        let results = run(score, "patients.vcf");
        assert_eq!((results.len(), results[0]["liftedFrom"].as_str()), (260, Some("GRCh37")));
        results.iter().zip(&sums).for_each(|(result, sums)| assert_near(&result["sum"], &sums[score], 1e-5));
    }

    // The Catalog placed these by their rsIDs. 15 lie between SNPs that moved unequally far. rs9693444 moved one base
    // further than the two around it, which are 1.4 Mb apart, so this chain misses it.
    let harmonised = unzipped(&risk.join("scores/PGS000001_hmPOS_GRCh38.txt.gz"));
    let mut text = "##reference=GRCh38\n#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT a\n".to_owned();
    for row in &rows(&harmonised)[1..] {
        text += &format!("{} {} . {} {} . . . GT 0/1\n", row[9], row[10], row[3], row[2]);
    }
    write("sites.vcf", text.replace(' ', "\t"));
    let result = run("PGS000001", "--ambiguous keep sites.vcf").remove(0);
    let left_out = json!([{ "reason": "notMeasured", "variants": 1 }, { "reason": "notLifted", "variants": 15 }]);
    assert_eq!(json!([result["matched"], result["leftOut"]]), json!([61, left_out]));
}
