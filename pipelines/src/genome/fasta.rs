//! Reading FASTA, and telling its build.

use std::collections::BTreeMap;

use aps_common::Build;

use super::{cannot_write, pack::Packer};
use crate::{
    Error, Input, Progress, Result,
    chromosome::{Chromosome, Site},
    error::quoted,
    text::{self, parse_whole},
    vcf::{Lengths, Words},
};

const PIECE: usize = 1 << 20;
/// Longer than any chromosome.
const MAX_LENGTH: u64 = 1 << 30;

/// The build of a genome, from the start of its files: [`super::Genome::build`] checks every length later.
///
/// A `.fai` among the files, or a length in the first contig's header, outranks `declared`, and that the header's words.
pub fn vet(files: &[Input], declared: Option<Build>) -> Result<Build> {
    let (mut lengths, mut words) = (Vec::new(), Words::default());
    for file in files {
        let mut source = file.open()?;
        if is_index(file) {
            while let Some(line) = source.read_line()? {
                let mut cells = text::split(line, b'\t');
                lengths.extend(cells.next().and_then(Chromosome::parse).zip(cells.next().and_then(parse_whole)));
            }
            continue;
        }
        let start = source.peek(1 << 16)?;
        let Some(title) = text::split(start, b'\n').next().and_then(|line| line.strip_prefix(b">")) else {
            return Err(not_fasta(file));
        };
        lengths.extend(chromosome(title).zip(stated_length(title)));
        words.note("assembly", &String::from_utf8_lossy(title));
    }
    let name = first_name(files)?;
    let build = Lengths::of(lengths).settle(declared.or(words.build()));
    let build = build.map_err(|cause| Error::bad_input(name, cause))?;
    build.ok_or_else(|| Error::bad_input(name, "it does not tell its build; say whether it is GRCh37 or GRCh38"))
}

pub(super) fn read(files: &[Input], build: Build, packer: &mut Packer, progress: &Progress) -> Result<()> {
    let (name, mut lengths) = (first_name(files)?, BTreeMap::new());
    for (number, file) in files.iter().enumerate().filter(|(_, file)| !is_index(file)) {
        let share = |number| number as f32 / files.len() as f32;
        read_file(file, packer, &mut lengths, &progress.stage(share(number), share(number + 1)))?;
    }
    let refuse = |cause: String| Error::bad_input(name, cause);
    if lengths.is_empty() {
        return Err(refuse("no contig is named as a human chromosome, such as 1 or chr1".into()));
    }
    let proven = Lengths::of(lengths.iter().map(|(&chromosome, &length)| (chromosome, length)));
    proven.settle(Some(build)).map_err(refuse)?;
    // Beside whole chromosomes, a short one is no excerpt.
    let is_whole = |(chromosome, length): &(Chromosome, u32)| chromosome.length(build).is_none_or(|own| own == *length);
    if let (Lengths::Of(_), Some((chromosome, length))) = (proven, lengths.into_iter().find(|one| !is_whole(one))) {
        return Err(refuse(format!("chromosome {chromosome} has only {length} bases, so {}", text::CUT_SHORT)));
    }
    progress.advance(1, 1)
}

/// In pieces and not by line, since a line may be a whole chromosome.
fn read_file(
    file: &Input,
    packer: &mut Packer,
    lengths: &mut BTreeMap<Chromosome, u32>,
    progress: &Progress,
) -> Result<()> {
    let refuse = |cause: String| Error::bad_input(&file.name, cause);
    let mut source = file.open()?;
    while let Some(line) = source.read_line()? {
        let chromosome = chromosome(line.strip_prefix(b">").ok_or_else(|| not_fasta(file))?);
        let mut length = 0;
        loop {
            let piece = source.peek(PIECE)?;
            let sequence = &piece[..memchr::memchr(b'>', piece).unwrap_or(piece.len())];
            if sequence.is_empty() {
                break;
            }
            if let Some(chromosome) = chromosome {
                let added = packer.add(Site::new(chromosome, length as u32 + 1), sequence).map_err(cannot_write)?;
                length += added.map_err(|letter| {
                    refuse(format!("chromosome {chromosome} holds {}, which is not a base", quoted(&[letter])))
                })?;
                if length > MAX_LENGTH {
                    return Err(refuse(format!("chromosome {chromosome} is longer than any human one")));
                }
            }
            let taken = sequence.len();
            source.consume(taken);
            let (done, total) = source.position();
            progress.advance(done, total)?;
        }
        if let Some(chromosome) = chromosome
            && lengths.insert(chromosome, length as u32).is_some()
        {
            return Err(refuse(format!("chromosome {chromosome} is given twice")));
        }
    }
    Ok(())
}

fn is_index(file: &Input) -> bool {
    file.name.ends_with(".fai")
}

fn first_name(files: &[Input]) -> Result<&str> {
    let first = files.iter().find(|file| !is_index(file));
    first.map(|file| file.name.as_str()).ok_or_else(|| Error::bad_input("the genome", "it has no FASTA file"))
}

fn not_fasta(file: &Input) -> Error {
    Error::bad_input(&file.name, "this is not a FASTA file: it does not begin with a line such as >chr1")
}

fn chromosome(title: &[u8]) -> Option<Chromosome> {
    title.split(u8::is_ascii_whitespace).next().and_then(Chromosome::parse)
}

/// NCBI's `LN:248956422`, or Ensembl's `chromosome:GRCh37:1:1:249250621:1`.
fn stated_length(title: &[u8]) -> Option<u32> {
    title.split(u8::is_ascii_whitespace).find_map(|word| match text::split(word, b':').collect::<Vec<_>>()[..] {
        [b"LN", length] | [b"chromosome", _, _, b"1", length, _] => parse_whole(length),
        _ => None,
    })
}
