//! The family history that the open models ignore. Left unsaid, it would make a hereditary risk look average.

use aps_common::{
    Sex,
    breast::{BreastResult, FamilySide, Kin, NotCounted, NotCountedKind, Relation},
};

use super::words;
use crate::{
    locale::{Locale, say},
    parts::Statement,
};

/// Of each kind. The pedigree's table has everyone.
const MOST_NAMED: usize = 6;

/// None where no open model gave a figure, or they left nothing out.
pub(super) fn warning(result: &BreastResult, locale: Locale) -> Option<Statement> {
    let models = words::open_models(result, locale).filter(|_| !result.not_counted.is_empty())?;
    let finding = |NotCounted { kind, people }: &NotCounted| {
        let mut named: Vec<_> = people.iter().take(MOST_NAMED).map(|kin| person(result, kin, locale)).collect();
        if let more @ 1.. = people.len().saturating_sub(MOST_NAMED) {
            named.push(say!(locale, "and {more} more", "e altri: {more}"));
        }
        let kind = words::capital(name(*kind, locale));
        if named.is_empty() { format!("{kind}.") } else { format!("{kind}: {}.", named.join("; ")) }
    };
    Some(Statement {
        subject: say!(
            locale,
            "History not taken into account by {models}",
            "Anamnesi che non rientra nel calcolo con {models}"
        ),
        verdict: say!(locale, "May be understated", "Possibile sottostima"),
        sentences: result.not_counted.iter().map(finding).collect(),
        cautions: vec![say!(
            locale,
            "The figures below do not weigh these findings. If the family carries an inherited predisposition, her \
             risk may be much higher than they show. They cannot rule one out, and must not be used to reassure.",
            "I valori che seguono non tengono conto di questi dati. Se nella famiglia c'è una predisposizione \
             ereditaria, il rischio può essere molto più alto. Non la escludono e non vanno usati per rassicurare.",
        )],
        advice: None,
    })
}

/// The first two kinds, for the headline.
pub(super) fn gravest(result: &BreastResult, locale: Locale) -> Option<String> {
    let mut names = result.not_counted.iter().map(|found| name(found.kind, locale));
    Some(match (names.next()?, names.next(), names.next()) {
        (only, None, _) => only.to_owned(),
        (first, Some(second), None) => say!(locale, "{first} and {second}", "{first} e {second}"),
        (first, Some(second), Some(_)) => say!(locale, "{first}, {second} and more", "{first}, {second} e altro"),
    })
}

fn name(kind: NotCountedKind, locale: Locale) -> &'static str {
    let (en, it) = match kind {
        NotCountedKind::PathogenicVariant => {
            ("a pathogenic variant in the family", "una variante patogenetica in famiglia")
        }
        NotCountedKind::OvarianCancer => ("ovarian cancer in the family", "il tumore ovarico in famiglia"),
        NotCountedKind::MaleBreastCancer => ("breast cancer in a man", "il tumore mammario maschile"),
        NotCountedKind::DistantBreastCancer => (
            "breast cancer on the father's side or beyond the first degree",
            "il tumore mammario nel ramo paterno o oltre il primo grado",
        ),
        NotCountedKind::EarlyBreastCancer => {
            ("a relative's age under 50 at diagnosis", "l'età inferiore a 50 anni alla diagnosi di una parente")
        }
        NotCountedKind::BilateralBreastCancer => {
            ("bilateral breast cancer in the family", "il tumore mammario bilaterale in famiglia")
        }
        NotCountedKind::SeveralRelatives => (
            "the full weight of several affected first-degree relatives",
            "il peso complessivo di più parenti di primo grado affette",
        ),
        NotCountedKind::PancreaticCancer => ("pancreatic cancer in the family", "il tumore del pancreas in famiglia"),
        NotCountedKind::ProstateCancer => ("prostate cancer in the family", "il tumore della prostata in famiglia"),
        NotCountedKind::Ashkenazi => ("Ashkenazi Jewish ancestry", "l'origine ebraica ashkenazita"),
        NotCountedKind::Density => ("the recorded breast density", "la densità mammaria registrata"),
    };
    locale.pick(en, it)
}

/// "paternal aunt at 45", or "father (BRCA1)".
fn person(result: &BreastResult, kin: &Kin, locale: Locale) -> String {
    // A woman, a man, and someone whose sex is not known.
    let (en, it) = match kin.relation {
        Relation::Patient => (["the patient"; 3], ["la paziente", "il paziente", "paziente"]),
        Relation::Parent => (["mother", "father", "parent"], ["madre", "padre", "genitore"]),
        Relation::Sibling => (["sister", "brother", "sibling"], ["sorella", "fratello", "fratello o sorella"]),
        Relation::Child => (["daughter", "son", "child"], ["figlia", "figlio", "figlio o figlia"]),
        Relation::HalfSibling => (
            ["half-sister", "half-brother", "half-sibling"],
            ["sorellastra", "fratellastro", "fratellastro o sorellastra"],
        ),
        Relation::Grandparent => (["grandmother", "grandfather", "grandparent"], ["nonna", "nonno", "nonno o nonna"]),
        Relation::AuntOrUncle => (["aunt", "uncle", "aunt or uncle"], ["zia", "zio", "zio o zia"]),
        Relation::NieceOrNephew => (["niece", "nephew", "niece or nephew"], ["nipote (di zia)"; 3]),
        Relation::Grandchild => (["granddaughter", "grandson", "grandchild"], ["nipote (di nonna)"; 3]),
        Relation::Cousin => (["cousin"; 3], ["cugina", "cugino", "cugino o cugina"]),
        Relation::Distant => (["distant relative"; 3], ["parente alla lontana"; 3]),
    };
    let relation = locale.pick(en, it)[match result.inputs.pedigree.member(&kin.id).map(|member| member.sex) {
        Some(Sex::Female) => 0,
        Some(Sex::Male) => 1,
        _ => 2,
    }];
    let mut text = match kin.side {
        Some(FamilySide::Maternal) => say!(locale, "maternal {relation}", "{relation} (lato materno)"),
        Some(FamilySide::Paternal) => say!(locale, "paternal {relation}", "{relation} (lato paterno)"),
        None => relation.to_owned(),
    };
    if let Some(age) = kin.age {
        text += &say!(locale, " at {age}", " a {age} anni");
    }
    if !kin.genes.is_empty() {
        text += &format!(" ({})", kin.genes.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "));
    }
    text
}
