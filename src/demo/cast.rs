//! The demo's invented people and scores.

use aps_common::Sex::{self, Female, Male};
use aps_lab::access::Role;
use aps_pipelines::synthetic::{self, Origin};

pub(super) const PASSWORD: &str = "demo";
pub(super) const RIVERSIDE: &str = "Riverside Clinic (demo)";
pub(super) const FARNETTI: &str = "Studio Farnetti";

pub(super) struct User {
    pub(super) email: &'static str,
    pub(super) name: &'static str,
    pub(super) role: Role,
    pub(super) clinic: Option<&'static str>,
}

pub(super) const DIRECTOR: &str = "director@demo.example";

pub(super) const USERS: &[User] = &[
    User { email: "physician@demo.example", name: "Dr Priya Demo", role: Role::Physician, clinic: Some(RIVERSIDE) },
    User { email: "medico@demo.example", name: "Dott. Marco Demo", role: Role::Physician, clinic: Some(FARNETTI) },
    User { email: "technician@demo.example", name: "Tom Demo", role: Role::Technician, clinic: None },
    User { email: "scientist@demo.example", name: "Sara Demo", role: Role::Scientist, clinic: None },
    User { email: DIRECTOR, name: "Dr Dana Demo", role: Role::Director, clinic: None },
    User { email: "admin@demo.example", name: "Adam Demo", role: Role::Admin, clinic: None },
];

pub(super) struct Score {
    pub(super) name: &'static str,
    pub(super) condition: &'static str,
    pub(super) condition_it: &'static str,
    pub(super) condition_code: &'static str,
    pub(super) variants: usize,
    pub(super) sex: Option<Sex>,
    pub(super) coronary: bool,
    pub(super) hazard_ratio: f64,
}

pub(super) const SCORES: &[Score] = &[
    Score {
        name: "DEMO-CAD",
        condition: "Coronary artery disease",
        condition_it: "Malattia coronarica",
        condition_code: "coronary_disease",
        variants: 2400,
        sex: None,
        coronary: true,
        hazard_ratio: 1.7,
    },
    Score {
        name: "DEMO-T2D",
        condition: "Type 2 diabetes",
        condition_it: "Diabete di tipo 2",
        condition_code: "type_2_diabetes",
        variants: 1500,
        sex: None,
        coronary: false,
        hazard_ratio: 1.9,
    },
    Score {
        name: "DEMO-BREAST",
        condition: "Breast cancer",
        condition_it: "Tumore della mammella",
        condition_code: "breast_cancer",
        variants: 300,
        sex: Some(Female),
        coronary: false,
        hazard_ratio: 1.6,
    },
];

/// How far the demo takes an order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Signed,
    InReview,
    /// In review, with a pedigree for CanRisk.
    FamilyHistory,
    /// Too many of its calls are missing, so it is held.
    PoorCallRate,
    /// No group of the ancestry panel is like this person, so it is held.
    UnlikeThePanel,
    /// Its file is cut short, so it fails.
    Truncated,
    /// Its file is left among the samples, for a visitor to upload.
    Waiting,
}

pub(super) struct Patient {
    pub(super) first_name: &'static str,
    pub(super) last_name: &'static str,
    pub(super) born: &'static str,
    pub(super) sex: Sex,
    pub(super) clinic: &'static str,
    pub(super) fate: Fate,
}

const fn patient(
    name: (&'static str, &'static str),
    born: &'static str,
    sex: Sex,
    clinic: &'static str,
    fate: Fate,
) -> Patient {
    Patient { first_name: name.0, last_name: name.1, born, sex, clinic, fate }
}

pub(super) const PATIENTS: &[Patient] = &[
    patient(("Alice", "Hartley"), "1968-03-14", Female, RIVERSIDE, Fate::Signed),
    patient(("Samuel", "Okafor"), "1961-11-02", Male, RIVERSIDE, Fate::Signed),
    patient(("Mei", "Tanaka"), "1979-07-21", Female, RIVERSIDE, Fate::Signed),
    patient(("Niccolò", "De Santis"), "1972-01-30", Male, FARNETTI, Fate::Signed),
    patient(("Giulia", "Bianchi"), "1983-09-08", Female, FARNETTI, Fate::Signed),
    patient(("Rosa", "Núñez"), "1965-05-19", Female, RIVERSIDE, Fate::InReview),
    patient(("Liam", "O'Connell"), "1970-12-05", Male, RIVERSIDE, Fate::InReview),
    patient(("Chiara", "Esposito"), "1975-04-27", Female, FARNETTI, Fate::InReview),
    patient(("Daniel", "Weiss"), "1966-08-11", Male, RIVERSIDE, Fate::PoorCallRate),
    patient(("Paolo", "Ferrari"), "1963-02-23", Male, FARNETTI, Fate::Truncated),
    patient(("Grace", "Mensah"), "1977-10-16", Female, RIVERSIDE, Fate::Waiting),
    patient(("Omar", "Haddad"), "1969-06-03", Male, RIVERSIDE, Fate::Waiting),
    patient(("Elena", "Ricci"), "1981-03-09", Female, FARNETTI, Fate::Waiting),
    patient(("Luca", "Moretti"), "1974-09-25", Male, FARNETTI, Fate::Waiting),
    patient(("Tavita", "Leota"), "1971-02-17", Male, RIVERSIDE, Fate::UnlikeThePanel),
    patient(("Hannah", "Lindqvist"), "1980-06-12", Female, RIVERSIDE, Fate::FamilyHistory),
];

/// The two of [`PATIENTS`] whose second tubes are swapped.
pub(super) const SWAPPED: [usize; 2] = [4, 7];

pub(super) fn barcode(index: usize) -> String {
    format!("DEMO{:04}", index + 1)
}

pub(super) fn genotyped(index: usize, patient: &Patient) -> synthetic::Person {
    let missing = if patient.fate == Fate::PoorCallRate { 0.115 } else { 0.004 };
    // This seed gives a high coronary score, so that the inbox has an actionable result.
    let seed = if index == 1 { 1014 } else { 100 + index as u64 };
    let origin = match index {
        _ if patient.fate == Fate::UnlikeThePanel => Origin::Distant,
        5 => Origin::Mixed(0, 2),
        _ => Origin::Group(index % synthetic::GROUPS.len()),
    };
    synthetic::Person { name: barcode(index), sex: patient.sex, seed, missing, origin }
}
