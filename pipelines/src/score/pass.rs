//! Walking a VCF beside the sorted rows of the scores.
//!
//! A site is counted as soon as its records are met, on whichever thread. If other records of it turn up elsewhere
//! (the file is unsorted, or records overlap), the file is read once more, and those sites' records are set aside
//! until all are known. So nothing is assumed about the order, and an orderly file is read once.

use std::sync::{
    Arc,
    atomic::{AtomicU8, Ordering::Relaxed},
};

use aps_common::{Build, score::LeftOutReason};

use super::{
    Prepared, Scored,
    locus::{Locus, Match, drop_duplicates},
    outcome::{self, RowState},
    table::Row,
    tally::{Counted, Tally},
};
use crate::{
    Error, Input, Progress, Result,
    chromosome::{Chromosome, Site},
    text::{Fault, Lines},
    vcf::{self, Detail, Header, Record},
};

/// For each sample, the result of each score.
pub(super) fn score(
    input: &Input,
    build: Option<Build>,
    scores: &[&Prepared],
    lists_left_out: bool,
    progress: &Progress,
) -> Result<Vec<Vec<Scored>>> {
    let mut scattered = Vec::new();
    loop {
        let (header, body) = vcf::open(input)?;
        header.require_samples()?;
        let build = header.build_given(build)?;
        let states =
            scores.iter().map(|score| score.table.rows.iter().map(|_| AtomicU8::default()).collect()).collect();
        let pass = Pass { header: &header, build, scores, states, scattered: &scattered, lists_left_out };
        let mut walkers =
            body.scan(&header, Detail::Calls, progress, || pass.walker(), Walker::walk, |(), _| Ok(()))?;
        if walkers.iter().all(|walker| walker.records == 0) {
            return Err(vcf::no_records(&input.name));
        }
        let mut met_twice: Vec<_> = walkers.iter_mut().flat_map(|walker| walker.met_twice.drain(..)).collect();
        if met_twice.is_empty() {
            let set_aside = walkers.iter_mut().flat_map(|walker| walker.set_aside.drain(..)).collect();
            let mut last = pass.walker();
            last.count_set_aside(set_aside).map_err(|fault| Error::bad_input(&input.name, fault.cause))?;
            return Ok(pass.results(walkers.into_iter().chain([last]).map(|walker| walker.tallies).collect()));
        }
        if !scattered.is_empty() {
            return Err(Error::io(&input.name, std::io::Error::other("the file changed while it was read")));
        }
        met_twice.sort_unstable();
        met_twice.dedup();
        drop(walkers);
        scattered = met_twice;
    }
}

/// A score's place in the list, and a site of it.
type ScoreSite = (usize, Site);

struct Pass<'a> {
    header: &'a Header,
    build: Build,
    scores: &'a [&'a Prepared],
    /// For each row of each score, a [`RowState`].
    states: Vec<Vec<AtomicU8>>,
    /// The sites whose records are known not to lie together. Sorted.
    scattered: &'a [ScoreSite],
    lists_left_out: bool,
}

/// One thread's part of a pass.
struct Walker<'a> {
    pass: &'a Pass<'a>,
    tallies: Vec<Tally>,
    /// For each score, the row to look at next.
    cursors: Vec<usize>,
    records: u64,
    met_twice: Vec<ScoreSite>,
    set_aside: Vec<(ScoreSite, Vec<u8>)>,
}

/// Buffers that last for a batch.
#[derive(Default)]
struct Scratch<'a> {
    locus: Locus<'a>,
    matches: Vec<Result<Match<'a>, LeftOutReason>>,
}

impl Pass<'_> {
    fn walker(&self) -> Walker<'_> {
        Walker {
            pass: self,
            tallies: self.scores.iter().map(|_| Tally::new(self.header.samples.len(), self.lists_left_out)).collect(),
            cursors: vec![0; self.scores.len()],
            records: 0,
            met_twice: Vec::new(),
            set_aside: Vec::new(),
        }
    }

    /// `tallies` go by thread, then by score.
    fn results(&self, mut tallies: Vec<Vec<Tally>>) -> Vec<Vec<Scored>> {
        let mut samples: Vec<Vec<Scored>> = self.header.samples.iter().map(|_| Vec::new()).collect();
        for (number, (score, states)) in self.scores.iter().zip(&self.states).enumerate() {
            let states: Arc<[u8]> = states.iter().map(|state| state.load(Relaxed)).collect();
            let tallies = tallies.iter_mut().map(|of_thread| &mut of_thread[number]).collect();
            let scored = outcome::conclude(score, self.build, &self.header.samples, states, tallies);
            samples.iter_mut().zip(scored).for_each(|(sample, scored)| sample.push(scored));
        }
        samples
    }
}

impl<'a> Walker<'a> {
    fn walk(&mut self, lines: &mut Lines) -> Result<(), Fault> {
        let samples = self.pass.header.samples.len();
        let (mut scratch, mut group) = (Scratch::default(), Vec::<Record>::new());
        let (mut contig, mut chromosome, mut site) = (&[][..], None, Site::NOWHERE);
        for (line, text) in lines {
            let record = Record::parse(line, text, samples)?;
            // A record of the expected length has its columns counted only if it is used.
            if record.samples.len() != 4 * samples {
                let _ = record.cells(samples)?;
            }
            self.records += 1;
            if !record.contig.iter().eq(contig) {
                (contig, chromosome) = (record.contig, Chromosome::parse(record.contig));
            }
            let Some(chromosome) = chromosome else { continue };
            let own_site = Site::new(chromosome, record.position);
            if own_site != site {
                self.visit(site, &group, &mut scratch)?;
                group.clear();
                site = own_site;
            }
            group.push(record);
        }
        self.visit(site, &group, &mut scratch)
    }

    /// Counts every row that the records starting at `site` speak of.
    #[inline]
    fn visit<'r>(&mut self, site: Site, group: &[Record<'r>], scratch: &mut Scratch<'r>) -> Result<(), Fault>
    where
        'a: 'r,
    {
        let reach = |record: &Record| match record.is_block() {
            true => (record.end() - record.position) as usize,
            false => record.reference.len() - 1,
        };
        let Some(last_site) = group.iter().map(reach).max().map(|bases| site.plus(bases)) else { return Ok(()) };
        let pass = self.pass;
        for (number, score) in pass.scores.iter().enumerate().filter(|(_, score)| score.build == pass.build) {
            let rows = &score.table.rows;
            let mut first = seek(rows, self.cursors[number], site);
            while let Some(row) = rows.get(first).filter(|row| row.site <= last_site) {
                let end = first + rows[first..].iter().take_while(|next| next.site == row.site).count();
                scratch.locus.gather(row.site.position(), group);
                let key = (number, row.site);
                if scratch.locus.records.is_empty() {
                    // The row lies inside a longer allele, which says nothing of it.
                } else if pass.scattered.binary_search(&key).is_ok() {
                    self.set_aside.extend(scratch.locus.records.iter().map(|record| (key, record.text.to_vec())));
                } else if pass.states[number][first].swap(RowState::COUNTED, Relaxed) != RowState::UNSEEN {
                    self.met_twice.push(key);
                } else {
                    self.count(number, first..end, scratch)?;
                }
                first = end;
            }
            self.cursors[number] = first;
        }
        Ok(())
    }

    /// Matches and counts the rows of one site against the gathered locus.
    #[inline]
    fn count<'r>(&mut self, number: usize, rows: std::ops::Range<usize>, scratch: &mut Scratch<'r>) -> Result<(), Fault>
    where
        'a: 'r,
    {
        let (pass, Scratch { locus, matches }) = (self.pass, scratch);
        let score = pass.scores[number];
        let (states, rows) = (&pass.states[number][rows.clone()], &score.table.rows[rows]);
        matches.clear();
        for row in rows {
            matches.push(locus.find(row, score));
        }
        if matches.len() > 1 {
            drop_duplicates(matches);
        }
        for ((row, state), matched) in rows.iter().zip(states).zip(&*matches) {
            state.store(
                matched.as_ref().map_or_else(|&reason| RowState::left_out(reason), |_| RowState::COUNTED),
                Relaxed,
            );
            if let Ok(matched) = matched {
                self.tallies[number].add(&Counted { score, locus, row, matched }, &pass.header.samples)?;
            }
        }
        Ok(())
    }

    fn count_set_aside(&mut self, mut lines: Vec<(ScoreSite, Vec<u8>)>) -> Result<(), Fault> {
        lines.sort_unstable();
        let mut scratch = Scratch::default();
        for lines in lines.chunk_by(|a, b| a.0 == b.0) {
            let (number, site) = lines[0].0;
            let records = lines.iter().map(|(_, text)| Record::parse(0, text, self.pass.header.samples.len()));
            scratch.locus.gather(site.position(), &records.collect::<Result<Vec<_>, _>>()?);
            let rows = &self.pass.scores[number].table.rows;
            let rows = rows.partition_point(|row| row.site < site)..rows.partition_point(|row| row.site <= site);
            self.count(number, rows, &mut scratch).map_err(|fault| Fault {
                cause: format!("at position {}, {}", site.position(), fault.cause),
                ..fault
            })?;
        }
        Ok(())
    }
}

/// The first row at or after `site`. In a sorted file it is at `cursor`, or a few rows on.
#[inline]
fn seek(rows: &[Row], cursor: usize, site: Site) -> usize {
    const NEAR: usize = 16;
    let (passed, ahead) = rows.split_at(cursor);
    if passed.last().is_none_or(|row| row.site < site) {
        let skipped = ahead.iter().take(NEAR).take_while(|row| row.site < site).count();
        if skipped < NEAR {
            return cursor + skipped;
        }
    }
    rows.partition_point(|row| row.site < site)
}
