//! A synthetic score and genotypes, small enough to work out by hand.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

/// Five A/G sites with frequency one half and weights 0.1 to 0.5: mean 1.5, variance 0.275.
pub(crate) const SCORE: &str = "#genome_build=GRCh38\n#trait_reported=Synthetic trait\n\
    chr_name\tchr_position\teffect_allele\tother_allele\teffect_weight\tallelefrequency_effect\n\
    1\t1000\tG\tA\t0.1\t0.5\n1\t2000\tG\tA\t0.2\t0.5\n1\t3000\tG\tA\t0.3\t0.5\n2\t1000\tG\tA\t0.4\t0.5\n2\t2000\tG\tA\t0.5\t0.5\n";

/// The first site alone, with weight 1.
pub(crate) const OTHER_SCORE: &str =
    "#genome_build=GRCh38\nchr_name\tchr_position\teffect_allele\tother_allele\teffect_weight\n1\t1000\tG\tA\t1\n";

/// Sums to 0.1 + 0.4 + 0.4 + 1.0 = 1.9.
pub(crate) const CALLS: [&str; 5] = ["0/1", "1/1", "0/0", "0|1", "1/1"];
/// Sums to 0.3.
pub(crate) const OTHER_CALLS: [&str; 5] = ["0/0", "0/0", "0/1", "0/0", "0/0"];

/// Enough of a PDF to pass for one.
pub(crate) const PDF: &[u8] = b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\nstartxref\n0\n%%EOF\n";

pub(crate) fn vcf(name: &str, calls: [&str; 5]) -> String {
    plate(&[(name, calls)])
}

pub(crate) fn plate(samples: &[(&str, [&str; 5])]) -> String {
    let names: Vec<&str> = samples.iter().map(|(name, _)| *name).collect();
    let mut text = format!(
        "##fileformat=VCFv4.2\n##reference=GRCh38\n##FORMAT=<ID=GT,Number=1,Type=String,Description=\"Genotype\">\n\
         #CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\t{}\n",
        names.join("\t")
    );
    for (site, (chrom, pos)) in [(1, 1000), (1, 2000), (1, 3000), (2, 1000), (2, 2000)].into_iter().enumerate() {
        let calls: Vec<&str> = samples.iter().map(|(_, calls)| calls[site]).collect();
        text += &format!("chr{chrom}\t{pos}\t.\tA\tG\t.\tPASS\t.\tGT\t{}\n", calls.join("\t"));
    }
    text
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[track_caller]
pub(crate) fn assert_near(value: &serde_json::Value, expected: f64, tolerance: f64) {
    let found = value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"));
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
