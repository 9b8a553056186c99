//! Whether two fingerprints are of one person.

use std::cmp::Ordering;

use aps_common::identity::{Comparison, MIN_SHARED_SNPS, Verdict};

use super::{
    Zygosity::{Heterozygous, Homozygous, Reference},
    fingerprint::Reader,
};

/// The comparison ends once both people carry so many SNPs: more would not change the verdict.
const ENOUGH_CARRIED: u32 = 3000;
/// Of [`Pairs::likeness`]. Siblings reach about 0.6, and one person with a few errors over 0.9.
const SAME_PERSON: f64 = 0.8;
/// The likeness must rest on so many SNPs to tell people apart, and on twice as many to tell one from a sibling.
const MIN_TELLING: u32 = 100;

/// Fingerprints of different builds or format versions are not assessed.
pub fn compare(a: &[u8], b: &[u8]) -> Comparison {
    let pairs = Pairs::of(a, b).unwrap_or_default();
    let shared_snps = pairs.carried() + pairs.carried_by_one;
    let telling = pairs.scarcer_agreement() + pairs.differing;
    let verdict = match pairs.likeness() >= SAME_PERSON {
        _ if shared_snps < MIN_SHARED_SNPS => Verdict::NotAssessed,
        true if telling >= 2 * MIN_TELLING => Verdict::Same,
        false if telling >= MIN_TELLING => Verdict::Different,
        _ => Verdict::NotAssessed,
    };
    let concordance = f64::from(pairs.heterozygous + pairs.homozygous) / f64::from(shared_snps.max(1));
    Comparison { verdict, shared_snps, concordance }
}

/// The SNPs that are in both fingerprints, by their two calls. Those that neither person carries tell nothing.
#[derive(Debug, Default)]
pub(super) struct Pairs {
    heterozygous: u32,
    homozygous: u32,
    /// Heterozygous in one, homozygous in the other.
    differing: u32,
    carried_by_one: u32,
}

impl Pairs {
    pub(super) fn of(a: &[u8], b: &[u8]) -> Option<Self> {
        let (mut a, mut b) = (Reader::new(a)?, Reader::new(b)?);
        if a.build != b.build {
            return None;
        }
        let (mut counts, mut carried) = ([[0; 3]; 3], 0);
        let mut next = (a.next(), b.next());
        while let (Some(left), Some(right), ..ENOUGH_CARRIED) = (next.0, next.1, carried) {
            match left.hash.cmp(&right.hash) {
                Ordering::Less => next.0 = a.next(),
                Ordering::Greater => next.1 = b.next(),
                Ordering::Equal => {
                    counts[left.zygosity as usize][right.zygosity as usize] += 1;
                    carried += u32::from((left.zygosity != Reference) & (right.zygosity != Reference));
                    next = (a.next(), b.next());
                }
            }
        }
        let [het, hom, reference] = [Heterozygous, Homozygous, Reference].map(|zygosity| zygosity as usize);
        let either_way = |a: usize, b: usize| counts[a][b] + counts[b][a];
        Some(Self {
            heterozygous: counts[het][het],
            homozygous: counts[hom][hom],
            differing: either_way(het, hom),
            carried_by_one: either_way(het, reference) + either_way(hom, reference),
        })
    }

    fn carried(&self) -> u32 {
        self.heterozygous + self.homozygous + self.differing
    }

    /// Relatives share rare alleles as heterozygotes, and everyone is homozygous where the reference has the rare
    /// allele. Either kind of agreement can so be plentiful between two people; both at once cannot.
    fn scarcer_agreement(&self) -> u32 {
        self.heterozygous.min(self.homozygous)
    }

    /// It leaves out SNPs that only one carries: a variants-only file cannot show them, and among many rare sites
    /// even a low error rate makes many.
    pub(super) fn likeness(&self) -> f64 {
        f64::from(self.scarcer_agreement()) / f64::from((self.scarcer_agreement() + self.differing).max(1))
    }
}
