//! One sample's account of one score, row by row.

use aps_common::score::LeftOutReason;

use super::{
    Prepared,
    left_out::{self, COUNTED, STATES},
    locus::Copies,
    table::Lookup,
    tally::Totals,
};

pub(super) struct Ledger<'a> {
    pub(super) score: &'a Prepared,
    /// The place in the table of the row to enter next.
    pub(super) next: usize,
    pub(super) totals: Totals,
    /// How many rows were left out, by state.
    pub(super) counts: [u64; STATES],
    pub(super) has_reference_call: bool,
    /// By row number.
    pub(super) states: Vec<u8>,
    /// By row number, if the score keeps them.
    pub(super) copies: Vec<f32>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(score: &'a Prepared) -> Self {
        Self {
            score,
            next: 0,
            totals: Totals::default(),
            counts: [0; STATES],
            has_reference_call: false,
            states: vec![COUNTED; score.len()],
            copies: vec![f32::NAN; if score.keeps_copies { score.len() } else { 0 }],
        }
    }

    /// Enters the next row.
    #[inline(always)]
    pub(super) fn enter(&mut self, outcome: Result<Copies, LeftOutReason>) {
        let (score, totals) = (self.score, &mut self.totals);
        let row = &score.table.rows[self.next];
        match outcome {
            Ok(copies) => {
                totals.matched += 1;
                totals.sum += score.term(score.terms(row), &copies);
                if let Some(&diploid) = score.diploid.get(self.next) {
                    let own = if copies.ploidy == 2 { diploid } else { score.moments(row, copies.ploidy) };
                    totals.mean += own.mean;
                    totals.variance += own.variance;
                    totals.covered += diploid.variance;
                }
                self.has_reference_call |= copies.is_all_reference;
                if let Some(kept) = self.copies.get_mut(row.number as usize) {
                    *kept = copies.on_diploid_scale() as f32;
                }
            }
            Err(reason) => {
                let state = left_out::state(reason);
                self.states[row.number as usize] = state;
                self.counts[usize::from(state)] += 1;
            }
        }
        self.next += 1;
    }

    /// Leaves out the rows that were never looked for.
    pub(super) fn pass_over_the_rest(&mut self) {
        while let Some(row) = self.score.table.rows.get(self.next) {
            self.enter(Err(if let Lookup::Never(reason) = row.lookup { reason } else { LeftOutReason::NotMeasured }));
        }
    }
}
