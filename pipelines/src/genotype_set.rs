//! Genotype sets: one sample's records as a sorted, indexed BCF, with the regions that were measured.
//!
//! The input is read once. Each batch of it is sorted, encoded and put in a temporary file, a column for each sample.
//! Each set is then merged from its own column, so neither memory nor open files grow with the number of samples.

mod contigs;
mod dictionary;
mod index;
mod regions;
mod run;
mod spool;
mod write;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use aps_common::{Build, genotypes::GenotypeSummary};
use rayon::prelude::*;

use self::{
    contigs::Contigs,
    dictionary::Dictionary,
    run::{Encoder, Run},
    spool::Spool,
    write::SetWriter,
};
use crate::{
    Error, Input, Progress, Result,
    text::{Fault, Lines},
    vcf::{self, Detail, Header, Record},
};

/// The share of the work that reading takes, roughly.
const READING: f32 = 0.3;

#[derive(Debug, Clone)]
pub struct GenotypeSet {
    pub bcf: PathBuf,
    /// CSI.
    pub index: PathBuf,
    /// BED. Empty unless the input was a gVCF, since nothing else proves coverage.
    pub regions: PathBuf,
    pub summary: GenotypeSummary,
}

/// Writes a genotype set into `out_dir` for each of `samples`. Several `files` are parts of the same samples.
///
/// What is wrong with a file fails the whole call. What is wrong with one sample fails only its own place.
pub fn split(
    files: &[Input],
    samples: &[String],
    build: Option<Build>,
    out_dir: &Path,
    progress: &Progress,
) -> Result<Vec<Result<GenotypeSet>>> {
    fs::create_dir_all(out_dir).map_err(cannot_write)?;
    let mut gathered = Gathered {
        spool: Spool::new(out_dir).map_err(cannot_write)?,
        dictionary: Arc::default(),
        contigs: Contigs::default(),
        has_blocks: false,
        failures: samples.iter().map(|_| None).collect(),
    };
    let mut first: Option<(&str, Build)> = None;
    for (number, file) in files.iter().enumerate() {
        let (header, body) = vcf::open(file)?;
        header.require_samples()?;
        let own = header.build_given(build)?;
        let (first_name, build) = *first.get_or_insert((&file.name, own));
        if own != build {
            return Err(Error::bad_input(&file.name, format!("it is on {own}, but {first_name} is on {build}")));
        }
        let share = |number| READING * number as f32 / files.len() as f32;
        gathered.read(&header, body, samples, &progress.stage(share(number), share(number + 1)))?;
    }
    let (_, build) = first.ok_or_else(|| Error::bad_input("the upload", "it has no file"))?;
    gathered.write(samples, build, out_dir, &progress.stage(READING, 1.0))
}

fn cannot_write(cause: std::io::Error) -> Error {
    Error::io("writing the genotypes", cause)
}

/// All that has been read so far.
struct Gathered {
    spool: Spool,
    dictionary: Arc<Dictionary>,
    contigs: Contigs,
    has_blocks: bool,
    /// Why a sample can have no set.
    failures: Vec<Option<Error>>,
}

enum Batch {
    Encoded(Run),
    /// It uses a key that has no number yet. Numbers are given in file order, so that they never depend on timing.
    Waiting(Vec<u8>),
}

impl Gathered {
    fn read(&mut self, header: &Header, body: vcf::Body, samples: &[String], progress: &Progress) -> Result<()> {
        let columns: Vec<_> = samples.iter().map(|sample| header.samples.iter().position(|s| s == sample)).collect();
        for ((sample, column), failure) in samples.iter().zip(&columns).zip(&mut self.failures) {
            if column.is_none() {
                failure.get_or_insert(Error::bad_input(&header.name, format!("it has no sample named {sample}")));
            }
        }
        let shared = Mutex::new(self.dictionary.clone());
        let shared = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let new_encoder = || Encoder::new(header, &columns);
        let encode = |encoder: &mut Encoder, lines: &mut Lines| {
            let dictionary = shared().clone();
            Ok(encoder
                .encode(lines, &dictionary)?
                .map_or_else(|| Batch::Waiting(lines.text().to_vec()), Batch::Encoded))
        };
        let runs_before = self.spool.runs();
        body.scan(header, Detail::Everything, progress, new_encoder, encode, |batch, first_line| {
            let place =
                |Fault { line, cause }| Error::at(&header.name, header.place(first_line + u64::from(line)), cause);
            let mut run = match batch {
                Batch::Encoded(run) => run,
                Batch::Waiting(text) => {
                    let dictionary = Arc::make_mut(&mut self.dictionary);
                    for (line, text) in Lines::new(&text) {
                        let record = Record::parse(line, text, header.samples.len()).map_err(place)?;
                        dictionary.learn(&record, header).map_err(place)?;
                    }
                    *shared() = self.dictionary.clone();
                    let run = new_encoder().encode(&mut Lines::new(&text), &self.dictionary).map_err(place)?;
                    run.ok_or_else(|| cannot_write(std::io::Error::other("a field has no number")))?
                }
            };
            for (sample, fault) in run.faults.drain(..) {
                self.failures[sample].get_or_insert_with(|| place(fault));
            }
            self.has_blocks |= run.has_blocks;
            self.contigs.learn(&run.contigs, header);
            self.spool.push(run).map_err(cannot_write)
        })?;
        if self.spool.runs() == runs_before { Err(vcf::no_records(&header.name)) } else { Ok(()) }
    }

    fn write(
        self,
        samples: &[String],
        build: Build,
        out_dir: &Path,
        progress: &Progress,
    ) -> Result<Vec<Result<GenotypeSet>>> {
        let writer = SetWriter::new(&self.spool, &self.dictionary, &self.contigs, build, self.has_blocks);
        let (done, total) = (AtomicU64::new(0), (samples.len() * self.spool.runs()) as u64);
        let runs_done = |runs| progress.advance(done.fetch_add(runs, Relaxed) + runs, total);
        let sets: Result<Vec<_>> = (self.failures.into_par_iter().zip(samples).enumerate())
            .map(|(column, (failure, sample))| match failure {
                Some(failure) => Ok(Err(failure)),
                None => writer.write(column, sample, out_dir, runs_done).map(Ok),
            })
            .collect();
        let sets = sets.and_then(|sets| progress.advance(1, 1).map(|()| sets));
        if sets.is_err() {
            for path in (0..samples.len()).flat_map(|column| write::paths(out_dir, column)) {
                // Most were never written, and the first error is the one to tell.
                let _ = fs::remove_file(path);
            }
        }
        sets
    }
}

#[cfg(test)]
mod tests;
