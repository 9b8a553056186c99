//! What a position without a line in a VCF means. Only a person's word or a BED makes it the reference.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::matching::Proposal;
use crate::{Error, Result, platform::files::StoredFile};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "camelCase")]
#[sqlx(type_name = "text", rename_all = "camelCase")]
#[schema(as = UploadCoverage)]
pub enum Coverage {
    /// It was not measured, unless a gVCF's block covers it.
    Listed,
    /// It is the reference: the file was declared a whole genome.
    WholeGenome,
    /// It is the reference inside the regions of the BED that came with the file.
    Callable,
}

pub fn is_bed(file_name: &str) -> bool {
    let name = file_name.to_lowercase();
    [".bed", ".bed.gz"].iter().any(|ending| name.ends_with(ending))
}

fn stem(file_name: &str) -> String {
    file_name.split('.').next().unwrap_or_default().to_lowercase()
}

/// Each sample's BED: the one named like its file, or any one in an upload of one sample. A BED that is nobody's is
/// refused, since it would be passed over in silence.
pub(super) fn pair<'a>(proposals: &[Proposal<'_>], beds: &'a [StoredFile]) -> Result<Vec<Option<&'a StoredFile>>> {
    let mut paired = vec![None; proposals.len()];
    for bed in beds {
        let refuse = |cause: &str| Error::invalid("file", format!("{}: {cause}", bed.name));
        let is_named_alike =
            |proposal: &Proposal| proposal.files.iter().any(|received| stem(&received.file.name) == stem(&bed.name));
        let mut owners = (proposals.iter().zip(&mut paired))
            .filter(|(proposal, _)| proposals.len() == 1 || is_named_alike(proposal))
            .peekable();
        if owners.peek().is_none() {
            return Err(refuse("no VCF of this upload has the same name before the first dot."));
        }
        let mut first_files = None;
        for (proposal, slot) in owners {
            let files: Vec<_> = proposal.files.iter().map(|received| &received.file.id).collect();
            if *first_files.get_or_insert_with(|| files.clone()) != files {
                return Err(refuse("its name fits the files of several samples. Give each pair a name of its own."));
            }
            if slot.replace(bed).is_some() {
                return Err(refuse("its VCF has another BED already."));
            }
        }
    }
    Ok(paired)
}
