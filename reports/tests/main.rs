//! Reads reports back with poppler, as a physician's viewer would. The PDFs stay in `target/tmp/reports` to look at.

#![allow(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

mod cases;
mod content;
mod document;
mod gaps;
mod names;
mod printed;
mod wording;
