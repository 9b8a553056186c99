//! Other people's servers.

pub mod canrisk;
pub(crate) mod download;
