//! The codice fiscale, Italy's personal tax code.

use std::fmt;

use chrono::{Datelike, NaiveDate};

use crate::{Sex, text::fold};

/// A for a letter, 0 for a digit or the letter that stands in for one.
const SHAPE: &[u8; 16] = b"AAAAAA00A00A000A";
const MONTHS: &[u8] = b"ABCDEHLMPRST";
/// Where two people would have one code (omocodia), these stand for 0 to 9.
const DIGIT_LETTERS: &[u8] = b"LMNPQRSTUV";
/// What the 1st, 3rd, 5th... character adds to the check sum.
const ODD_VALUES: [u8; 26] =
    [1, 0, 5, 7, 9, 13, 15, 17, 19, 21, 2, 4, 18, 20, 11, 3, 6, 8, 12, 14, 16, 10, 22, 25, 24, 23];
const ADDED_FOR_WOMEN: u32 = 40;

/// A well-formed code. Codes that differ by omocodia belong to different people, and are not equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FiscalCode([u8; 16]);

impl FiscalCode {
    /// Takes any case or spacing. The error is a sentence for a lab worker.
    pub fn parse(text: &str) -> Result<Self, String> {
        let written: String = text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase()).collect();
        if !written.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err("A codice fiscale has only the letters A to Z and digits.".into());
        }
        let Ok(code) = written.as_bytes().try_into().map(Self) else {
            return Err(format!("A codice fiscale has 16 characters, and this one has {}.", written.len()));
        };
        for (place, (&found, &shape)) in (1..).zip(code.0.iter().zip(SHAPE)) {
            let (fits, wanted) = match shape {
                b'A' => (found.is_ascii_alphabetic(), "a letter"),
                _ => (digit(found).is_some(), "a digit"),
            };
            if !fits {
                let found = char::from(found);
                return Err(format!("Character {place} of the codice fiscale is {found}, where {wanted} belongs."));
            }
        }
        if check_letter(&code.0[..15]) != code.0[15] {
            return Err("The codice fiscale's last letter does not fit the rest: a character is mistyped.".into());
        }
        // The century is not encoded. With 2000, the year 00 may be a leap year.
        let (year, month, day) = code.birth();
        if NaiveDate::from_ymd_opt(2000 + year as i32, month, day).is_none() {
            return Err("The codice fiscale holds a date of birth that does not exist.".into());
        }
        Ok(code)
    }

    /// The 11 digits of a provisional code, if the text is one. Such a code says nothing of its holder.
    pub fn provisional(text: &str) -> Option<String> {
        let digits: String = text.split_whitespace().collect();
        (digits.len() == 11 && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
    }

    pub fn sex(&self) -> Sex {
        if self.number(9) > ADDED_FOR_WOMEN { Sex::Female } else { Sex::Male }
    }

    /// The year's last two digits, the month and the day.
    pub fn birth(&self) -> (u32, u32, u32) {
        let month = MONTHS.iter().position(|&letter| letter == self.0[8]).map_or(0, |index| index as u32 + 1);
        let added = if self.sex() == Sex::Female { ADDED_FOR_WOMEN } else { 0 };
        (self.number(6), month, self.number(9) - added)
    }

    /// The cadastral code of the town or country of birth.
    pub fn place(&self) -> String {
        format!("{}{:02}{}", char::from(self.0[11]), self.number(12), digit(self.0[14]).unwrap_or(0))
    }

    /// Where the code does not fit the person, as sentences. Real codes may differ, so these are only warnings.
    pub fn disagreements(&self, first_name: &str, last_name: &str, date_of_birth: NaiveDate, sex: Sex) -> Vec<String> {
        let mut sentences = Vec::new();
        let names = [("last", last_name, false, &self.0[..3]), ("first", first_name, true, &self.0[3..6])];
        for (which, name, is_first, written) in names {
            if let Some(letters) = name_letters(name, is_first).filter(|letters| letters.as_bytes() != written) {
                let written = String::from_utf8_lossy(written);
                sentences.push(format!(
                    "The codice fiscale has {written} for the {which} name, but {name} gives {letters}."
                ));
            }
        }
        let (year, month, day) = self.birth();
        if (year, month, day) != (date_of_birth.year().unsigned_abs() % 100, date_of_birth.month(), date_of_birth.day())
        {
            sentences.push(format!(
                "The codice fiscale is of someone born on day {day} of month {month} in a year ending in {year:02}, \
                 but the date of birth is {date_of_birth}."
            ));
        }
        if sex != Sex::Unknown && sex != self.sex() {
            sentences.push(format!("The codice fiscale says {}, but the sex is {sex}.", self.sex()));
        }
        sentences
    }

    fn number(&self, start: usize) -> u32 {
        self.0[start..start + 2].iter().filter_map(|&byte| digit(byte)).fold(0, |number, digit| number * 10 + digit)
    }
}

impl fmt::Display for FiscalCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

fn digit(byte: u8) -> Option<u32> {
    let stood_for = || DIGIT_LETTERS.iter().position(|&letter| letter == byte).map(|index| index as u32);
    char::from(byte).to_digit(10).or_else(stood_for)
}

fn check_letter(characters: &[u8]) -> u8 {
    let values = characters.iter().enumerate().map(|(index, &byte)| {
        let value = if byte.is_ascii_digit() { byte - b'0' } else { byte - b'A' };
        u32::from(if index % 2 == 0 { ODD_VALUES[usize::from(value)] } else { value })
    });
    b'A' + (values.sum::<u32>() % 26) as u8
}

/// Consonants, then vowels, then X. `None` for a name with no Latin letter, whose transliteration is unknown.
fn name_letters(name: &str, is_first_name: bool) -> Option<String> {
    let (vowels, mut consonants): (Vec<char>, Vec<char>) =
        fold(name).to_ascii_uppercase().chars().filter(char::is_ascii_alphabetic).partition(|&c| "AEIOU".contains(c));
    if is_first_name && consonants.len() > 3 {
        consonants.remove(1);
    }
    let letters = [consonants, vowels].concat();
    (!letters.is_empty()).then(|| letters.into_iter().chain(['X'; 2]).take(3).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The example that descriptions of the code commonly use: Mario Rossi, 10 December 1985, San Giuliano Terme.
    const ROSSI: &str = "RSSMRA85T10A562S";

    #[test]
    fn reads_any_case_and_spacing() {
        let code = FiscalCode::parse(" rss mra\u{a0}85t10 a562s").unwrap();
        assert_eq!(code.to_string(), ROSSI);
        assert_eq!((code.sex(), code.birth(), code.place().as_str()), (Sex::Male, (85, 12, 10), "A562"));
    }

    #[test]
    fn every_single_slip_is_refused() {
        for place in 0..ROSSI.len() {
            // A digit and the letter of the same rank weigh the same, but never fit the same place.
            for slip in ('0'..='9').chain('A'..='Z').chain(['é', '-', '王']) {
                let text = format!("{}{slip}{}", &ROSSI[..place], &ROSSI[place + 1..]);
                assert_eq!(FiscalCode::parse(&text).is_ok(), text == ROSSI, "{text}");
            }
        }
    }

    #[test]
    fn names_each_disagreement() {
        let (code, born) = (FiscalCode::parse(ROSSI).unwrap(), NaiveDate::from_ymd_opt(1985, 12, 10).unwrap());
        assert!(code.disagreements("Màrio", "ROSSI", born, Sex::Male).is_empty());
        assert!(code.disagreements("王", "Rossi", born, Sex::Unknown).is_empty());
        assert_eq!(
            code.disagreements("Gianfranco", "Fo", NaiveDate::from_ymd_opt(1985, 10, 12).unwrap(), Sex::Female),
            [
                "The codice fiscale has RSS for the last name, but Fo gives FOX.",
                "The codice fiscale has MRA for the first name, but Gianfranco gives GFR.",
                "The codice fiscale is of someone born on day 10 of month 12 in a year ending in 85, \
                 but the date of birth is 1985-10-12.",
                "The codice fiscale says male, but the sex is female.",
            ]
        );
    }
}
