//! The names of models, factors and groups.

use aps_common::breast::{BreastExclusion, BreastResult, GailGroup, LeadingModel, RiskFactor};

use crate::locale::{Locale, say};

pub(super) fn model(result: &BreastResult, model: LeadingModel, locale: Locale) -> String {
    match model {
        LeadingModel::Ordered => result.inputs.model.to_string(),
        LeadingModel::Gail => say!(locale, "Gail model", "modello di Gail"),
        LeadingModel::Icare => say!(locale, "iCARE-style model", "modello di tipo iCARE"),
    }
}

/// The open models that gave anything, as the subject of "ran".
pub(super) fn open_models(result: &BreastResult, locale: Locale) -> Option<&'static str> {
    match (&result.gail, &result.icare) {
        (Some(_), Some(_)) => Some(locale.pick("the Gail and iCARE-style models", "i modelli di Gail e di tipo iCARE")),
        (Some(_), None) => Some(locale.pick("the Gail model", "il modello di Gail")),
        (None, Some(_)) => Some(locale.pick("the iCARE-style model", "il modello di tipo iCARE")),
        (None, None) => None,
    }
}

/// "by age 80".
pub(super) fn until(age: Option<u32>, locale: Locale) -> String {
    match age {
        Some(age @ (80..=89 | 11 | 8)) => say!(locale, "by age {age}", "entro gli {age} anni"),
        Some(age) => say!(locale, "by age {age}", "entro i {age} anni"),
        None => say!(locale, "in the remaining lifetime", "nel resto della vita"),
    }
}

pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn exclusions(result: &BreastResult, locale: Locale) -> String {
    let name = |exclusion: &BreastExclusion| match exclusion {
        BreastExclusion::PathogenicVariant => {
            let carried = result.inputs.pedigree.target().into_iter().flat_map(|patient| patient.carries());
            let genes = carried.map(|gene| gene.to_string()).collect::<Vec<_>>().join(", ");
            say!(locale, "known pathogenic variant in {genes}", "variante patogenetica nota in {genes}")
        }
        BreastExclusion::BreastCancer => say!(locale, "earlier breast cancer", "pregresso tumore della mammella"),
        BreastExclusion::InSitu => say!(locale, "carcinoma in situ", "carcinoma in situ"),
        BreastExclusion::ChestRadiotherapy => say!(locale, "radiotherapy to the chest", "radioterapia al torace"),
        BreastExclusion::NotFemale => say!(locale, "sex not recorded as female", "sesso non registrato come femminile"),
        BreastExclusion::Age => say!(locale, "age outside 20 to 79", "età non compresa tra 20 e 79 anni"),
        BreastExclusion::Contradiction => say!(
            locale,
            "inputs that contradict each other or the patient's record",
            "dati in contrasto tra loro o con l'anagrafica",
        ),
    };
    result.exclusions.iter().map(name).collect::<Vec<_>>().join("; ")
}

pub(super) fn factor(factor: RiskFactor, locale: Locale) -> &'static str {
    let (en, it) = match factor {
        RiskFactor::Group => ("race or ethnic group", "gruppo etnico"),
        RiskFactor::FamilyHistory => ("first-degree family history", "familiarità di primo grado"),
        RiskFactor::Menarche => ("age at menarche", "età al menarca"),
        RiskFactor::Births => ("births", "parti"),
        RiskFactor::FirstBirth => ("age at first birth", "età al primo parto"),
        RiskFactor::Contraceptives => ("oral contraceptives", "contraccettivi orali"),
        RiskFactor::Menopause => ("menopause", "menopausa"),
        RiskFactor::HormoneTherapy => ("hormone therapy", "terapia ormonale"),
        RiskFactor::Height => ("height", "statura"),
        RiskFactor::Bmi => ("BMI", "IMC"),
        RiskFactor::Alcohol => ("alcohol", "alcol"),
        RiskFactor::BenignDisease => ("benign breast disease", "patologia mammaria benigna"),
        RiskFactor::Biopsies => ("number of biopsies", "numero di biopsie"),
        RiskFactor::Atypia => ("atypical hyperplasia", "iperplasia atipica"),
    };
    locale.pick(en, it)
}

/// None for an empty list.
pub(super) fn factors(factors: &[RiskFactor], locale: Locale) -> Option<String> {
    (!factors.is_empty()).then(|| factors.iter().map(|&one| factor(one, locale)).collect::<Vec<_>>().join(", "))
}

pub(super) fn group(group: GailGroup, locale: Locale) -> &'static str {
    let (en, it) = match group {
        GailGroup::White => ("white", "bianca"),
        GailGroup::Black => ("black", "nera"),
        GailGroup::HispanicUsBorn => ("Hispanic, born in the US", "ispanica, nata negli USA"),
        GailGroup::HispanicForeignBorn => ("Hispanic, born outside the US", "ispanica, nata fuori dagli USA"),
        GailGroup::Chinese => ("Chinese", "cinese"),
        GailGroup::Japanese => ("Japanese", "giapponese"),
        GailGroup::Filipino => ("Filipino", "filippina"),
        GailGroup::Hawaiian => ("Hawaiian", "hawaiana"),
        GailGroup::OtherPacific => ("other Pacific Islander", "di altre isole del Pacifico"),
        GailGroup::OtherAsian => ("other Asian", "altra asiatica"),
        GailGroup::Other => ("other", "altro"),
    };
    locale.pick(en, it)
}
