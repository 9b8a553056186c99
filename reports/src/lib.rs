//! Results in, documents out.
