//! One sample's three files.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use aps_common::{
    Build,
    genotypes::{Absence, GenotypeQc, GenotypeSource, GenotypeSummary},
};

use super::{
    GenotypeSet, cannot_write,
    contigs::Contigs,
    dictionary::Dictionary,
    index::Index,
    regions::Regions,
    run::mark,
    spool::{Entry, Spool},
};
use crate::{Result, bcf, bgzf};

/// A sample's name may be anything, so its files go by its place in the request.
pub(super) fn paths(out_dir: &Path, column: usize) -> [PathBuf; 3] {
    ["bcf", "bcf.csi", "bed"].map(|extension| out_dir.join(format!("{column}.{extension}")))
}

/// What the sets of one input share.
pub(super) struct SetWriter<'a> {
    spool: &'a Spool,
    contig_numbers: Vec<Vec<u32>>,
    contig_names: Vec<String>,
    /// Made anew, since the input's own lines may name other people. It ends just before the sample's name.
    header: String,
    build: Build,
    is_gvcf: bool,
}

impl<'a> SetWriter<'a> {
    pub(super) fn new(
        spool: &'a Spool,
        dictionary: &Dictionary,
        contigs: &Contigs,
        build: Build,
        is_gvcf: bool,
    ) -> Self {
        let header = format!(
            "##fileformat=VCFv4.3\n##reference={build}\n{}{}#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\t",
            dictionary.header_lines(),
            contigs.header_lines(build),
        );
        Self {
            spool,
            contig_numbers: spool.contig_numbers(contigs),
            contig_names: contigs.names(),
            header,
            build,
            is_gvcf,
        }
    }

    pub(super) fn write(
        &self,
        column: usize,
        sample: &str,
        out_dir: &Path,
        runs_done: impl Fn(u64) -> Result<()>,
    ) -> Result<GenotypeSet> {
        let [bcf, index, regions] = paths(out_dir, column);
        let create =
            |path| File::create(path).map(|file| BufWriter::with_capacity(1 << 17, file)).map_err(cannot_write);
        let mut set = OpenSet {
            out: bgzf::Writer::new(create(&bcf)?),
            index: Index::new(self.contig_names.len()),
            regions: Regions::new(create(&regions)?, &self.contig_names),
            is_gvcf: self.is_gvcf,
            qc: GenotypeQc::default(),
        };
        set.begin(&format!("{}{sample}\n\0", self.header)).map_err(cannot_write)?;
        self.spool.merge(column, &self.contig_numbers, runs_done, |entry| set.add(&entry))?;
        let qc = set.finish(create(&index)?).map_err(cannot_write)?;
        let (source, absence) = match self.is_gvcf {
            true => (GenotypeSource::Gvcf, Absence::ReferenceInRegions),
            false => (GenotypeSource::Vcf, Absence::Unmeasured),
        };
        let summary = GenotypeSummary { sample: sample.to_owned(), build: self.build, source, absence, qc };
        Ok(GenotypeSet { bcf, index, regions, summary })
    }
}

struct OpenSet<'a> {
    out: bgzf::Writer<BufWriter<File>>,
    index: Index,
    regions: Regions<'a, BufWriter<File>>,
    is_gvcf: bool,
    qc: GenotypeQc,
}

impl OpenSet<'_> {
    fn begin(&mut self, header: &str) -> io::Result<()> {
        const MINOR_VERSION: u8 = 2;
        self.out
            .write(&[bcf::MAGIC, &[MINOR_VERSION], &(header.len() as u32).to_le_bytes(), header.as_bytes()].concat())?;
        self.out.end_block()
    }

    #[inline]
    fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let (fixed, rest) = entry.site.split_first_chunk::<24>().ok_or(io::ErrorKind::InvalidData)?;
        let mut start = [0; 32];
        start[..12].copy_from_slice(
            [entry.site.len() as u32, entry.call.len() as u32, entry.contig].map(u32::to_le_bytes).as_flattened(),
        );
        start[12..].copy_from_slice(&fixed[4..]);
        start[31] = entry.fields;
        let offset = self.out.virtual_offset();
        self.out.write(&start)?;
        self.out.write(rest)?;
        self.out.write(entry.call)?;

        // POS may be 0, for a telomere.
        let first = entry.position.saturating_sub(1);
        let end = (entry.position + bcf::word(fixed, 8).unwrap_or(1) - 1).max(first + 1);
        self.index.add(entry.contig, first, end - 1, [offset, self.out.virtual_offset()]);
        let has = |mark| entry.marks & mark != 0;
        if !has(mark::BLOCK) {
            self.qc.sites += 1;
            self.qc.called += u64::from(has(mark::CALLED));
            self.qc.non_reference += u64::from(has(mark::NON_REFERENCE));
            self.qc.heterozygous += u64::from(has(mark::HETEROZYGOUS));
        }
        if self.is_gvcf && !has(mark::SYMBOLIC) {
            self.regions.add(entry.contig, first, end, has(mark::CALLED))?;
        }
        Ok(())
    }

    fn finish(self, index_file: impl Write) -> io::Result<GenotypeQc> {
        self.out.finish()?.flush()?;
        self.index.write(index_file)?;
        Ok(GenotypeQc { measured_bases: self.regions.finish()?, ..self.qc })
    }
}
