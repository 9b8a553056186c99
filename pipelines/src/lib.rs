//! The science: files in, results out.
