//! Which sample goes to which order. A doubt is never guessed at: it is left for a person.

use std::collections::HashMap;

use aps_common::Build;
use sqlx::{FromRow, PgConnection};

use super::{ReceivedFile, SampleState};
use crate::{
    Error, Result,
    access::Caller,
    orders::{Order, Status},
};

pub(super) struct Proposal<'a> {
    /// Empty when the file could not be read.
    pub(super) name: String,
    pub(super) files: Vec<&'a ReceivedFile>,
    pub(super) order_id: Option<String>,
    pub(super) state: SampleState,
    pub(super) problem: Option<String>,
}

impl<'a> Proposal<'a> {
    fn new(name: &str, files: Vec<&'a ReceivedFile>) -> Self {
        Self { name: name.to_owned(), files, order_id: None, state: SampleState::Unmatched, problem: None }
    }

    fn propose(&mut self, found: Result<String, String>) {
        (self.state, self.order_id, self.problem) = match found {
            Ok(order_id) => (SampleState::Matched, Some(order_id), None),
            Err(problem) => (SampleState::Unmatched, None, Some(problem)),
        };
    }

    pub(super) fn build(&self) -> Option<Build> {
        self.files.iter().find_map(|received| received.header.as_ref().ok()?.build)
    }

    /// One unreadable file spoils the sample: the rest would give part of a genome as if it were whole.
    pub(super) fn unreadable(&self) -> Option<&str> {
        self.files.iter().find_map(|received| received.header.as_ref().err().map(String::as_str))
    }

    fn is_alone_in_its_file(&self) -> bool {
        self.files.iter().all(|received| sample_names(received).len() == 1)
    }

    /// The names that may be a barcode or an order's id: the sample's own, then its file's if it has one to itself.
    fn keys(&self) -> Vec<String> {
        let mut keys = vec![self.name.as_str()];
        if let (true, Some(received)) = (self.is_alone_in_its_file(), self.files.first()) {
            let name = received.file.name.as_str();
            keys.extend(name.rmatch_indices('.').map(|(end, _)| &name[..end]));
        }
        keys.into_iter().map(|key| key.trim().to_uppercase()).collect()
    }
}

fn sample_names(received: &ReceivedFile) -> Vec<&str> {
    received.header.as_ref().map_or(vec![""], |header| header.samples.iter().map(String::as_str).collect())
}

/// Whether `name` is that of one chromosome of the same data as `other`, as plate.chr2.vcf is of plate.chr1.vcf.
fn is_chromosome_of(name: &str, other: &str) -> bool {
    name.to_lowercase().split_once("chr").is_some_and(|(start, _)| other.to_lowercase().starts_with(start))
}

/// A proposal per sample. Files that list the same several samples, such as one per chromosome, go together.
fn list_samples(received: &[ReceivedFile]) -> Vec<Proposal<'_>> {
    let mut groups: Vec<(Vec<&str>, Vec<&ReceivedFile>)> = Vec::new();
    let (readable, unreadable): (Vec<_>, Vec<_>) = received.iter().partition(|file| file.header.is_ok());
    for file in readable.into_iter().chain(unreadable) {
        let names = sample_names(file);
        let is_its_group = |(others, files): &&mut (Vec<&str>, Vec<&ReceivedFile>)| {
            let is_lost_piece = || {
                file.header.is_err() && files.iter().any(|other| is_chromosome_of(&file.file.name, &other.file.name))
            };
            others.len() > 1 && (*others == names || is_lost_piece())
        };
        match groups.iter_mut().find(is_its_group) {
            Some((_, files)) => files.push(file),
            None => groups.push((names, vec![file])),
        }
    }
    groups.iter().flat_map(|(names, files)| names.iter().map(|name| Proposal::new(name, files.clone()))).collect()
}

#[derive(FromRow)]
struct Candidate {
    key: String,
    order_id: String,
    sample_id: String,
    status: Status,
    /// The key is the barcode of a tube that the order had before.
    rejected: bool,
}

impl Candidate {
    /// Why a file that bears this key is not for some other tube.
    fn objection(&self) -> String {
        let Self { key, order_id, .. } = self;
        match self.rejected {
            true => format!("{key} is a tube of order {order_id} that was rejected."),
            false => format!("The file or its sample is named {key}, which is order {order_id}."),
        }
    }

    fn is_on_tube_of(&self, order: &Order) -> bool {
        self.sample_id == order.sample_id && !self.rejected
    }
}

/// For each key that is a barcode or an order's id, the order that it best means: an open one, the newest.
async fn look_up(
    db: &mut PgConnection,
    caller: &Caller,
    proposals: &[Proposal<'_>],
) -> Result<HashMap<String, Candidate>> {
    let found: Vec<Candidate> = sqlx::query_as(
        "SELECT DISTINCT ON (key) key, o.id AS order_id, o.sample_id, o.status, rejected
         FROM (SELECT upper(s.barcode) AS key, coalesce(o.id, r.order_id) AS id, s.rejected_at IS NOT NULL AS rejected
               FROM samples s LEFT JOIN orders o ON o.sample_id = s.id LEFT JOIN order_rejections r ON r.sample_id = s.id
               WHERE upper(s.barcode) = ANY($1)
               UNION SELECT id, id, false FROM orders WHERE id = ANY($1)) named
         JOIN orders o USING (id) JOIN patients p ON p.id = o.patient_id
         WHERE $2::text IS NULL OR p.organization_id = $2
         ORDER BY key, o.status = 'cancelled', o.status IN ('final', 'released'), o.registered_at DESC",
    )
    .bind(proposals.iter().flat_map(Proposal::keys).collect::<Vec<_>>())
    .bind(caller.clinic_id())
    .fetch_all(db)
    .await?;
    Ok(found.into_iter().map(|candidate| (candidate.key.clone(), candidate)).collect())
}

pub(super) async fn by_barcode<'a>(
    db: &mut PgConnection,
    caller: &Caller,
    received: &'a [ReceivedFile],
) -> Result<Vec<Proposal<'a>>> {
    let mut proposals = list_samples(received);
    let known = look_up(db, caller, &proposals).await?;
    let mut by_sample: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, proposal) in proposals.iter_mut().enumerate() {
        let found = choose(proposal, &known);
        if let Ok(candidate) = found {
            by_sample.entry(&candidate.sample_id).or_default().push(index);
        }
        proposal.propose(found.map(|candidate| candidate.order_id.clone()));
    }
    for indices in by_sample.values().filter(|indices| indices.len() > 1) {
        if let Err(problem) = join(&mut proposals, indices) {
            indices.iter().for_each(|&index| proposals[index].propose(Err(problem.clone())));
        }
    }
    proposals.retain(|proposal| !proposal.files.is_empty());
    Ok(proposals)
}

fn choose<'k>(proposal: &Proposal<'_>, known: &'k HashMap<String, Candidate>) -> Result<&'k Candidate, String> {
    let name = match proposal.files.first() {
        Some(received) if proposal.name.is_empty() => &received.file.name,
        _ => &proposal.name,
    };
    let keys = proposal.keys();
    let by_name = keys.first().and_then(|key| known.get(key));
    let by_file = keys.iter().skip(1).find_map(|key| known.get(key));
    if let Some(found) = by_name.into_iter().chain(by_file).find(|found| found.rejected) {
        return Err(found.objection());
    }
    match (by_name, by_file) {
        (Some(one), Some(other)) if one.sample_id != other.sample_id => Err(format!(
            "The sample's name {name} points to order {}, but its file's name to order {}.",
            one.order_id, other.order_id
        )),
        (Some(found), _) | (None, Some(found)) if found.status.is_open() => Ok(found),
        (Some(found), _) | (None, Some(found)) => {
            Err(format!("{name} is order {}, which is {}.", found.order_id, found.status))
        }
        (None, None) => Err(format!("No order has the barcode {name}.")),
    }
}

/// Makes one proposal of several single-sample files that are pieces of one sample, and empties the others.
fn join(proposals: &mut [Proposal<'_>], indices: &[usize]) -> Result<(), String> {
    let pieces = || indices.iter().map(|&index| &proposals[index]);
    let name = pieces().map(|piece| piece.name.clone()).find(|name| !name.is_empty()).unwrap_or_default();
    if !pieces().all(|piece| piece.is_alone_in_its_file() && (piece.name.is_empty() || piece.name == name)) {
        let places: Vec<String> = pieces()
            .filter_map(|piece| Some(format!("{} in {}", piece.name, piece.files.first()?.file.name)))
            .collect();
        return Err(format!("Several samples would go to one order ({}). Choose one.", places.join(", ")));
    }
    let files = indices.iter().flat_map(|&index| std::mem::take(&mut proposals[index].files)).collect();
    if let Some(&first) = indices.first() {
        (proposals[first].name, proposals[first].files) = (name, files);
    }
    Ok(())
}

/// All the files are for this order. Of a file with several samples, it takes the one that bears its barcode.
pub(super) async fn for_order<'a>(
    db: &mut PgConnection,
    caller: &Caller,
    received: &'a [ReceivedFile],
    order: &Order,
) -> Result<Vec<Proposal<'a>>> {
    let mut proposals = list_samples(received);
    let known = look_up(db, caller, &proposals).await?;
    let named = |proposal: &Proposal<'_>| known.get(&proposal.name.trim().to_uppercase());
    if proposals.iter().all(Proposal::is_alone_in_its_file) {
        let keys = proposals.iter().flat_map(Proposal::keys);
        let other = keys.filter_map(|key| known.get(&key)).find(|found| !found.is_on_tube_of(order));
        let all: Vec<usize> = (0..proposals.len()).collect();
        join(&mut proposals, &all).map_err(|problem| Error::invalid("file", problem))?;
        proposals.truncate(1);
        for proposal in &mut proposals {
            proposal.propose(other.map_or_else(|| Ok(order.id.clone()), |other| Err(other.objection())));
        }
        return Ok(proposals);
    }
    if let Some(problem) = proposals.iter().find_map(Proposal::unreadable) {
        return Err(Error::invalid("file", problem));
    }
    let is_ours = |proposal: &Proposal<'_>| named(proposal).is_some_and(|found| found.is_on_tube_of(order));
    let ours = proposals.iter().filter(|proposal| is_ours(proposal)).count();
    let problem = format!("{ours} of the {} samples bear the barcode of order {}.", proposals.len(), order.id);
    for proposal in &mut proposals {
        match ours {
            1 if is_ours(proposal) => proposal.propose(Ok(order.id.clone())),
            1 => proposal.state = SampleState::Withdrawn,
            _ => proposal.propose(Err(problem.clone())),
        }
    }
    Ok(proposals)
}
