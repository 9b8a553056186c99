//! A synthetic genome with a pool of common variants, and the files that follow from it. The same on every run.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use aps_pipelines::Input;

const CHROMOSOMES: u64 = 22;
/// Long enough for a panel's components. The variants of a small pool lie further apart.
const BASES: u64 = 30_000_000;
const GROUPS: u64 = 3;
/// The share of the pool that the patient has no call for.
const LACKING: f64 = 0.02;

/// The purposes that numbers are drawn for. Scores and people count up from theirs.
const BASE: u64 = 0;
const KIND: u64 = 1;
const FREQUENCY: u64 = 2;
const CALLED: u64 = 3;
const DOSAGE: u64 = 4;
const DRIFT: u64 = 10;
const SCORES: u64 = 100;
const PATIENT: u64 = 998;
const PEOPLE: u64 = 1000;

/// SplitMix64 of a number and a purpose, from 0 to 1.
fn fraction(number: u64, purpose: u64) -> f64 {
    let mixed = (number << 20 | purpose).wrapping_add(1).wrapping_mul(0x9e3779b97f4a7c15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d049bb133111eb);
    ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1u64 << 53) as f64
}

/// The base `step` away from the genome's at `place`. A step of 3 gives its complement.
fn base(place: u64, step: usize) -> char {
    char::from(b"ACGT"[(fraction(place, BASE) * 4.0) as usize ^ step])
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Typed,
    Imputed,
    WholeGenome,
}

struct Variant {
    number: u64,
    chromosome: u64,
    position: u64,
    reference: char,
    alternate: String,
    is_ambiguous: bool,
}

impl Variant {
    fn frequency(&self, group: u64) -> f64 {
        0.1 + 0.3 * fraction(self.number, FREQUENCY) + 0.16 * (fraction(self.number, DRIFT + group) - 0.5)
    }

    fn copies(&self, person: u64, frequency: f64) -> usize {
        (0..2).filter(|copy| fraction(self.number, person + copy) < frequency).count()
    }

    /// The patient's copies of ALT, and their dosage.
    fn call(&self) -> Option<(usize, f64)> {
        let copies = self.copies(PATIENT, self.frequency(0));
        let dosage = (copies as f64 - (fraction(self.number, DOSAGE) * 10.0).floor() / 100.0).abs();
        (fraction(self.number, CALLED) >= LACKING).then_some((copies, dosage))
    }

    /// Whether a score's effect allele is REF, and its weight. Each score takes two thirds of the pool.
    fn row(&self, score: u64) -> Option<(bool, f64)> {
        let draw = |purpose| fraction(self.number, SCORES + 3 * score + purpose);
        (draw(0) < 2.0 / 3.0).then(|| (draw(1) < 0.5, ((draw(2) - 0.5) * 1e4).round() / 1e6))
    }
}

pub(crate) struct Pool<'a> {
    folder: &'a Path,
    per_chromosome: u64,
    /// Bases from one variant to the next.
    spacing: u64,
    variants: Vec<Variant>,
}

impl<'a> Pool<'a> {
    /// One variant in twenty is an insertion, and one in twelve is A/T or C/G.
    pub(crate) fn new(per_score: u64, folder: &'a Path) -> Self {
        let per_chromosome = (per_score * 3 / 2).div_ceil(CHROMOSOMES);
        let spacing = (BASES / (per_chromosome * CHROMOSOMES)).clamp(30, 3000);
        let variant = |number| {
            let (place, kind) = (number * spacing + 2, (fraction(number, KIND) * 60.0) as usize);
            // A base that is not the next one cannot be read as a deletion, nor be moved left unless it is this one.
            let inserted = (1..4).map(|step| base(place, step)).find(|&new| new != base(place + 1, 0)).unwrap_or('N');
            let alternate = match kind {
                0..3 => format!("{}{inserted}", base(place, 0)),
                3..8 => base(place, 3).into(),
                _ => base(place, 1 + kind % 2).into(),
            };
            let (chromosome, position) = (number / per_chromosome + 1, place % (per_chromosome * spacing) + 1);
            Variant {
                number,
                chromosome,
                position,
                reference: base(place, 0),
                alternate,
                is_ambiguous: (3..8).contains(&kind),
            }
        };
        Self { folder, per_chromosome, spacing, variants: (0..per_chromosome * CHROMOSOMES).map(variant).collect() }
    }

    fn file(&self, name: &str, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> io::Result<Input> {
        let mut out = BufWriter::new(File::create(self.folder.join(name))?);
        write(&mut out)?;
        out.flush().map(|()| Input::at(self.folder.join(name)))
    }

    pub(crate) fn genome(&self) -> io::Result<Input> {
        let length = self.per_chromosome * self.spacing;
        self.file("genome.fa", |out| {
            (0..CHROMOSOMES).try_for_each(|before| {
                let bases: String = (0..length).map(|offset| base(before * length + offset, 0)).collect();
                writeln!(out, ">{}\n{bases}", before + 1)
            })
        })
    }

    pub(crate) fn score(&self, score: u64) -> io::Result<Input> {
        self.file("score.txt", |out| {
            writeln!(out, "###SYNTHETIC SCORING FILE\n#genome_build=GRCh38")?;
            writeln!(
                out,
                "chr_name\tchr_position\teffect_allele\tother_allele\teffect_weight\tallelefrequency_effect"
            )?;
            for variant @ Variant { chromosome, position, reference, alternate, .. } in &self.variants {
                let Some((is_reference, weight)) = variant.row(score) else { continue };
                let (millionths, percent) = ((weight * 1e6).round() as i64, (variant.frequency(0) * 100.0) as u32);
                match is_reference {
                    true => writeln!(
                        out,
                        "{chromosome}\t{position}\t{reference}\t{alternate}\t{millionths}e-6\t{}e-2",
                        100 - percent
                    ),
                    false => writeln!(
                        out,
                        "{chromosome}\t{position}\t{alternate}\t{reference}\t{millionths}e-6\t{percent}e-2"
                    ),
                }?;
            }
            Ok(())
        })
    }

    /// The patient's sum and number of counted variants, by plain arithmetic.
    pub(crate) fn expected(&self, score: u64, source: Source) -> (f64, u64) {
        let terms = self.variants.iter().filter(|variant| !variant.is_ambiguous).filter_map(|variant| {
            let ((is_reference, weight), (copies, dosage)) = (variant.row(score)?, variant.call()?);
            let copies = if source == Source::Imputed { dosage } else { copies as f64 };
            Some(weight * if is_reference { 2.0 - copies } else { copies })
        });
        terms.fold((0.0, 0), |(sum, count), term| (sum + term, count + 1))
    }

    fn header(&self, samples: &str, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "##fileformat=VCFv4.2\n##source=synthetic\n##reference=GRCh38")?;
        for chromosome in 1..=CHROMOSOMES {
            writeln!(out, "##contig=<ID={chromosome},length={}>", self.per_chromosome * self.spacing)?;
        }
        writeln!(out, "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\t{samples}")
    }

    /// A whole genome leaves out the reference calls, and has two variants that no score uses for each of the pool.
    pub(crate) fn patient(&self, source: Source) -> io::Result<Input> {
        self.file("patient.vcf", |out| {
            self.header("patient", out)?;
            for variant @ Variant { chromosome, position, reference, alternate, .. } in &self.variants {
                let site = format!("{chromosome}\t{position}\t.\t{reference}\t{alternate}\t.\tPASS\t.");
                let call = variant.call().map(|(copies, dosage)| (["0/0", "0/1", "1/1"][copies], dosage));
                match (source, call) {
                    (Source::WholeGenome, None) => writeln!(out, "{site}\tGT\t./."),
                    (_, None) | (Source::WholeGenome, Some(("0/0", _))) => Ok(()),
                    (Source::Imputed, Some((call, dosage))) => writeln!(out, "{site}\tGT:DS\t{call}:{dosage:.2}"),
                    (_, Some((call, _))) => writeln!(out, "{site}\tGT\t{call}"),
                }?;
                for offset in [10, 20].into_iter().filter(|_| source == Source::WholeGenome) {
                    let [reference, alternate] =
                        [0, 2].map(|step| base(variant.number * self.spacing + 2 + offset, step));
                    writeln!(
                        out,
                        "{chromosome}\t{}\t.\t{reference}\t{alternate}\t.\tPASS\t.\tGT\t0/1",
                        position + offset
                    )?;
                }
            }
            Ok(())
        })
    }

    /// Its VCF and its table of groups. The patient is like the first group.
    pub(crate) fn panel(&self, people: u64) -> io::Result<[Input; 2]> {
        let vcf = self.file("panel.vcf", |out| {
            self.header(&Vec::from_iter((0..people).map(|person| format!("P{person}"))).join("\t"), out)?;
            for variant @ Variant { chromosome, position, reference, alternate, .. } in &self.variants {
                write!(out, "{chromosome}\t{position}\t.\t{reference}\t{alternate}\t.\tPASS\t.\tGT")?;
                let frequencies: Vec<_> = (0..GROUPS).map(|group| variant.frequency(group)).collect();
                for (person, &frequency) in (0..people).zip(frequencies.iter().cycle()) {
                    out.write_all([b"\t0/0", b"\t0/1", b"\t1/1"][variant.copies(PEOPLE + 2 * person, frequency)])?;
                }
                writeln!(out)?;
            }
            Ok(())
        })?;
        let groups = self.file("groups.tsv", |out| {
            writeln!(out, "sample\tgroup")?;
            (0..people).try_for_each(|person| writeln!(out, "P{person}\tG{}", person % GROUPS))
        })?;
        Ok([vcf, groups])
    }
}
