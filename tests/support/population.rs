//! A synthetic population: a panel, a score and patients.

use aps_common::Sex;
use aps_pipelines::synthetic::{self, Genome, Origin, Person};

use super::site::Site;

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// A woman.
pub(crate) fn person(name: &str, seed: u64, origin: Origin) -> Person {
    Person { name: name.into(), sex: Sex::Female, seed, missing: 0.002, origin }
}

pub(crate) fn vcf(people: &[Person]) -> String {
    written(|out| Genome::new(1).write_vcf(people, out))
}

impl Site {
    /// The score RISK, for the condition `itch`.
    pub(crate) fn add_synthetic_score(&self, options: &[&str]) {
        let score = written(|out| Genome::new(1).write_score("RISK", "Itch", 1, 800, out));
        self.add_score("RISK", &score, &[&["--condition-code", "itch"], options].concat());
    }

    pub(crate) fn add_synthetic_panel(&self) {
        let people = synthetic::panel_people(40);
        let groups = written(|out| synthetic::write_populations(&people, out));
        self.add_reference("ancestry-panel", "PANEL", &[("panel.vcf", &vcf(&people)), ("groups.tsv", &groups)], &[]);
    }
}
