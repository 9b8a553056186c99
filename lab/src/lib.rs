//! The lab's records and their rules.
