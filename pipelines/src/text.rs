//! Large line-based files, plain or compressed, read on every core.

mod fields;
mod lines;
mod scan;
mod source;

pub(crate) use fields::{Tabs, parse_number, parse_whole, split};
pub(crate) use lines::{Fault, Lines};
pub(crate) use scan::{Layout, scan};
pub(crate) use source::{CUT_SHORT, Chunk, Source};

/// The longest line that is read. A VCF record of 100,000 samples is about a tenth of it.
const MAX_LINE: usize = 128 << 20;
