//! Writes the panel benchmark's synthetic inputs to standard output, the same on every run.
//!
//!     panel populations PEOPLE       five groups
//!     panel vcf SITES PEOPLE         one site in ten is common, and the others have one carrier
//!     panel patient SITES            a member of the first group, who lacks a twentieth of the common sites
//!     panel score SITES              a PGS Catalog file on the common sites

use std::io::{self, BufWriter, Write};

const GROUPS: u64 = 5;
const COMMON_EVERY: u64 = 10;
/// About the length of the autosomes together.
const AUTOSOME: u64 = 130_000_000;

/// SplitMix64 of a number and a purpose, from 0 to 1.
fn fraction(number: u64, purpose: u64) -> f64 {
    let mixed = (number << 20 | purpose).wrapping_add(1).wrapping_mul(0x9e3779b97f4a7c15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d049bb133111eb);
    ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1u64 << 53) as f64
}

/// Each site's number, chromosome and position.
fn sites(count: u64) -> impl Iterator<Item = (u64, u64, u64)> {
    (0..count)
        .map(move |site| (site, site * 22 * AUTOSOME / count))
        .map(|(site, at)| (site, at / AUTOSOME + 1, at % AUTOSOME + 1))
}

fn write_vcf(count: u64, people: std::ops::Range<u64>, is_patient: bool, out: &mut impl Write) -> io::Result<()> {
    write!(out, "##fileformat=VCFv4.2\n##source=synthetic\n##reference=GRCh38\n")?;
    write!(out, "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT")?;
    people.clone().try_for_each(|person| write!(out, "\tS{person}"))?;
    let reference = b"\t0|0".repeat(people.clone().count());
    for (site, chromosome, position) in sites(count) {
        if is_patient && (site % COMMON_EVERY != 0 || fraction(site, 0) < 0.05) {
            continue;
        }
        let mut calls = reference.clone();
        if site % COMMON_EVERY == 0 {
            let frequencies = [1, 2, 3, 4, 5].map(|group| 0.02 + 0.3 * fraction(site, 6) + 0.3 * fraction(site, group));
            for (call, person) in calls.chunks_mut(4).zip(people.clone()) {
                let frequency = frequencies[(person % GROUPS) as usize];
                for copy in [1, 3] {
                    call[copy] += u8::from(fraction(site, 8 + 4 * person + copy as u64) < frequency);
                }
            }
        } else {
            calls[4 * (fraction(site, 0) * (reference.len() / 4) as f64) as usize + 1] = b'1';
        }
        write!(out, "\n{chromosome}\t{position}\t.\tA\tG\t.\tPASS\t.\tGT")?;
        out.write_all(&calls)?;
    }
    writeln!(out)
}

fn write_score(count: u64, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "###SYNTHETIC SCORING FILE\n#format_version=2.0\n#genome_build=GRCh38")?;
    writeln!(out, "chr_name\tchr_position\teffect_allele\tother_allele\teffect_weight")?;
    let mut common = sites(count).filter(|(site, ..)| site % COMMON_EVERY == 0);
    common.try_for_each(|(site, chromosome, position)| {
        writeln!(out, "{chromosome}\t{position}\tG\tA\t{:.5}", fraction(site, 7) - 0.5)
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match &arguments[..] {
        [kind, people] if kind == "populations" => {
            writeln!(out, "sample\tgroup")?;
            (0..people.parse()?).try_for_each(|person: u64| writeln!(out, "S{person}\tG{}", person % GROUPS))?
        }
        [kind, sites, people] if kind == "vcf" => write_vcf(sites.parse()?, 0..people.parse()?, false, &mut out)?,
        [kind, sites] if kind == "patient" => write_vcf(sites.parse()?, 100_000..100_001, true, &mut out)?,
        [kind, sites] if kind == "score" => write_score(sites.parse()?, &mut out)?,
        _ => return Err("usage: panel populations PEOPLE | vcf SITES PEOPLE | patient SITES | score SITES".into()),
    }
    Ok(out.flush()?)
}
