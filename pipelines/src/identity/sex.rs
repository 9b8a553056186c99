//! Genetic sex, from heterozygosity on X and calls on Y.

use std::{collections::BTreeSet, ops::Range};

use aps_common::{Build, Sex};

use super::Zygosity;
use crate::chromosome::Chromosome;

/// Fewer carried SNPs than this give no rate of heterozygosity.
const MIN_CARRIED: u32 = 40;
/// A woman can be homozygous throughout a few genes, so the SNPs must lie in so many different megabases of X.
const MIN_MEGABASES: usize = 20;
/// Filters take a man's shallow homozygous calls first, and leave the false heterozygous ones.
const MIN_X_CALL_RATE: f64 = 0.75;
/// The heterozygous share of the SNPs that a person carries, for a set with too little on the autosomes.
const USUAL_HETEROZYGOSITY: f64 = 0.6;
/// With less on the autosomes, the calls cannot be trusted to show heterozygosity at all.
const MIN_HETEROZYGOSITY: f64 = 0.25;
/// Heterozygosity on X over that on the autosomes.
const ONE_X_AT_MOST: f64 = 0.2;
const TWO_X_AT_LEAST: f64 = 0.6;
/// A man's dosages on a scale of 0 to 1 look heterozygous throughout, which no woman's X is.
const MAX_X_HETEROZYGOSITY: f64 = 0.9;
const MIN_Y_SITES: u32 = 10;

#[derive(Debug, Default)]
pub(super) struct SexEvidence {
    autosomes: Calls,
    x: Calls,
    y: Calls,
    /// Those of X with a carried SNP.
    megabases: BTreeSet<u32>,
}

#[derive(Debug, Default, Clone, Copy)]
struct Calls {
    reference: u32,
    heterozygous: u32,
    homozygous: u32,
    failed: u32,
}

impl Calls {
    fn carried(self) -> u32 {
        self.heterozygous + self.homozygous
    }

    fn sites(self) -> u32 {
        self.carried() + self.reference + self.failed
    }

    fn call_rate(self) -> f64 {
        1.0 - f64::from(self.failed) / f64::from(self.sites().max(1))
    }

    fn heterozygosity(self) -> Option<f64> {
        (self.carried() >= MIN_CARRIED).then(|| f64::from(self.heterozygous) / f64::from(self.carried()))
    }

    fn join(self, other: Self) -> Self {
        Self {
            reference: self.reference + other.reference,
            heterozygous: self.heterozygous + other.heterozygous,
            homozygous: self.homozygous + other.homozygous,
            failed: self.failed + other.failed,
        }
    }
}

impl SexEvidence {
    #[inline]
    pub(super) fn add(&mut self, build: Build, chromosome: Chromosome, position: u32, call: Option<Zygosity>) {
        let calls = match chromosome {
            _ if chromosome < Chromosome::X => &mut self.autosomes,
            _ if !between_pars(build, chromosome).contains(&position) => return,
            Chromosome::X => &mut self.x,
            _ => &mut self.y,
        };
        *match call {
            Some(Zygosity::Reference) => &mut calls.reference,
            Some(Zygosity::Heterozygous) => &mut calls.heterozygous,
            Some(Zygosity::Homozygous) => &mut calls.homozygous,
            None => &mut calls.failed,
        } += 1;
        if chromosome == Chromosome::X && call.is_some_and(|call| call != Zygosity::Reference) {
            self.megabases.insert(position / 1_000_000);
        }
    }

    pub(super) fn join(mut self, other: Self) -> Self {
        self.megabases.extend(other.megabases);
        Self {
            autosomes: self.autosomes.join(other.autosomes),
            x: self.x.join(other.x),
            y: self.y.join(other.y),
            ..self
        }
    }

    /// X decides, and Y can only object.
    pub(super) fn sex(&self) -> Sex {
        match (self.by_x(), self.has_y()) {
            (Some(Sex::Female), None | Some(false)) => Sex::Female,
            (Some(Sex::Male), None | Some(true)) => Sex::Male,
            _ => Sex::Unknown,
        }
    }

    fn by_x(&self) -> Option<Sex> {
        let (on_x, elsewhere) = (self.x.heterozygosity()?, self.autosomes.heterozygosity());
        let elsewhere = elsewhere.unwrap_or(USUAL_HETEROZYGOSITY);
        if self.megabases.len() < MIN_MEGABASES
            || self.x.call_rate() < MIN_X_CALL_RATE
            || elsewhere < MIN_HETEROZYGOSITY
        {
            return None;
        }
        match on_x / elsewhere {
            ..=ONE_X_AT_MOST => Some(Sex::Male),
            TWO_X_AT_LEAST.. if on_x <= MAX_X_HETEROZYGOSITY => Some(Sex::Female),
            _ => None,
        }
    }

    fn has_y(&self) -> Option<bool> {
        let Self { x, y, .. } = *self;
        if y.sites() < MIN_Y_SITES {
            return None;
        }
        if y.call_rate() <= 0.2 {
            return Some(false);
        }
        let is_present = if y.reference > 0 && x.reference >= x.carried() / 4 {
            // Every site is listed. Reference calls alone prove nothing: some programs write them for women, too.
            y.call_rate() >= 0.7 && y.homozygous > y.heterozygous
        } else {
            // Only variants are listed, and a woman has a few on Y from reads that belong elsewhere.
            y.homozygous >= MIN_Y_SITES.max(x.carried() / 100) && y.homozygous > y.heterozygous
        };
        is_present.then_some(true)
    }
}

/// From the end of PAR1 to the start of PAR2, as the Genome Reference Consortium gives them.
fn between_pars(build: Build, chromosome: Chromosome) -> Range<u32> {
    match (build, chromosome) {
        (Build::GRCh37, Chromosome::X) => 2_699_521..154_931_044,
        (Build::GRCh37, Chromosome::Y) => 2_649_521..59_034_050,
        (Build::GRCh38, Chromosome::X) => 2_781_480..155_701_383,
        (Build::GRCh38, Chromosome::Y) => 2_781_480..56_887_903,
        _ => 0..0,
    }
}
