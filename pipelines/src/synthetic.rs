//! An invented genome, with scores and people to go with it. Nothing here describes a real variant or person.

use std::io::{self, BufWriter, Write};

use aps_common::{Build, Sex};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use crate::{chromosome::Chromosome, normal};

const BUILD: Build = Build::GRCh38;
const BASES_PER_AUTOSOMAL_SITE: u32 = 500_000;
const SITES_ON_X: u32 = 300;
const SITES_ON_Y: u32 = 12;
/// Keeps sites out of the pseudoautosomal regions, which lie within 2.8 Mb of the ends of X and Y.
const MARGIN: u32 = 3_000_000;

pub struct Genome {
    variants: Vec<Variant>,
}

struct Variant {
    chromosome: Chromosome,
    position: u32,
    reference: String,
    alternate: String,
    /// Of the alternate allele, in thousandths, so that files give it exactly.
    frequency: u32,
}

#[derive(Debug, Clone)]
pub struct Person {
    pub name: String,
    pub sex: Sex,
    pub seed: u64,
    /// The share of calls that fail.
    pub missing: f64,
}

/// Draws straight from ChaCha's words, which stay the same from one version of `rand` to the next.
struct Dice(ChaCha8Rng);

impl Dice {
    /// `purpose` keeps a genome, a score and a person with the same seed independent.
    fn new(seed: u64, purpose: u64) -> Self {
        let mut key = [0; 32];
        key[..16].copy_from_slice([seed, purpose].map(u64::to_le_bytes).as_flattened());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Above 0 and below 1.
    fn fraction(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 2f64.powi(32)
    }

    fn below(&mut self, limit: u32) -> u32 {
        (self.fraction() * f64::from(limit)) as u32
    }

    /// Mostly transitions, with a few A/T and C/G sites and a few indels.
    fn alleles(&mut self) -> (String, String) {
        let first = self.below(4);
        let base = |step: u32| char::from(b"ACGT"[(first ^ step) as usize]).to_string();
        match self.below(100) {
            0 => (base(0), base(0) + &base(1) + &base(2)),
            1 => (base(0) + &base(1), base(0)),
            2..5 => (base(0), base(3)),
            5..25 => (base(0), base(1)),
            _ => (base(0), base(2)),
        }
    }
}

impl Genome {
    pub fn new(seed: u64) -> Self {
        let (mut dice, mut variants) = (Dice::new(seed, 0), Vec::new());
        for (chromosome, length) in contigs() {
            let sites = match chromosome {
                Chromosome::X => SITES_ON_X,
                Chromosome::Y => SITES_ON_Y,
                _ => length / BASES_PER_AUTOSOMAL_SITE,
            };
            let spacing = (length - 2 * MARGIN) / sites;
            for site in 0..sites {
                let position = MARGIN + site * spacing + dice.below(spacing / 2);
                let (reference, alternate) = dice.alleles();
                variants.push(Variant { chromosome, position, reference, alternate, frequency: 50 + dice.below(650) });
            }
        }
        Self { variants }
    }

    /// A PGS Catalog file (format 2.0) with random weights on so many of the sites, or on all that are not on Y.
    pub fn write_score(
        &self,
        name: &str,
        trait_name: &str,
        seed: u64,
        variants: usize,
        out: impl Write,
    ) -> io::Result<()> {
        let (mut dice, mut out) = (Dice::new(seed, 1), BufWriter::new(out));
        let candidates: Vec<_> = self.variants.iter().filter(|variant| variant.chromosome != Chromosome::Y).collect();
        let count = variants.min(candidates.len());
        writeln!(out, "###SYNTHETIC SCORING FILE - invented variants and weights, not for clinical use")?;
        writeln!(out, "#format_version=2.0\n#pgs_name={name}\n#trait_reported={trait_name}\n#genome_build={BUILD}")?;
        writeln!(out, "#variants_number={count}\n#weight_type=beta\n#citation=Synthetic score made by APS")?;
        writeln!(out, "chr_name\tchr_position\teffect_allele\tother_allele\teffect_weight\tallelefrequency_effect")?;
        let mut wanted = count as u32;
        for (passed, variant) in candidates.iter().enumerate() {
            if dice.below((candidates.len() - passed) as u32) >= wanted {
                continue;
            }
            wanted -= 1;
            let Variant { chromosome, position, reference, alternate, frequency } = variant;
            let (effect, other, frequency) = match dice.below(2) {
                0 => (alternate, reference, *frequency),
                _ => (reference, alternate, 1000 - frequency),
            };
            let weight = normal::quantile(dice.fraction()) / (count as f64).sqrt();
            writeln!(out, "{chromosome}\t{position}\t{effect}\t{other}\t{weight:.6}\t0.{frequency:03}")?;
        }
        out.flush()
    }

    /// A plain VCF with GT only. A person's genotypes follow from their seed, whoever else is in the file.
    pub fn write_vcf(&self, people: &[Person], out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(
            out,
            "##fileformat=VCFv4.2\n##source=APS synthetic genotypes, not of any real person\n##reference={BUILD}"
        )?;
        for (chromosome, length) in contigs() {
            writeln!(out, "##contig=<ID=chr{chromosome},length={length}>")?;
        }
        writeln!(out, "##FORMAT=<ID=GT,Number=1,Type=String,Description=\"Genotype\">")?;
        write!(out, "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT")?;
        people.iter().try_for_each(|person| write!(out, "\t{}", person.name))?;
        let mut dice: Vec<_> = people.iter().map(|person| Dice::new(person.seed, 2)).collect();
        for Variant { chromosome, position, reference, alternate, frequency } in &self.variants {
            write!(out, "\nchr{chromosome}\t{position}\t.\t{reference}\t{alternate}\t.\tPASS\t.\tGT")?;
            for (person, dice) in people.iter().zip(&mut dice) {
                let [first, second] = [(); 2].map(|()| u8::from(dice.below(1000) < *frequency));
                let is_called = dice.fraction() >= person.missing;
                match (*chromosome, person.sex == Sex::Male, is_called) {
                    (Chromosome::X | Chromosome::Y, true, true) => write!(out, "\t{first}"),
                    (Chromosome::X, true, false) | (Chromosome::Y, ..) => write!(out, "\t."),
                    (.., true) => write!(out, "\t{}/{}", first.min(second), first.max(second)),
                    (.., false) => write!(out, "\t./."),
                }?;
            }
        }
        writeln!(out)?;
        out.flush()
    }
}

fn contigs() -> impl Iterator<Item = (Chromosome, u32)> {
    Chromosome::nuclear().filter_map(|chromosome| Some((chromosome, chromosome.length(BUILD)?)))
}
