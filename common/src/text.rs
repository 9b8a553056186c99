//! Comparing text as people do.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Text without case, accents or punctuation, its words one space apart: for searching and for finding duplicates.
pub fn fold(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.nfkd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase) {
        match letter {
            // Letters that Unicode does not decompose, though people type them without their stroke.
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            '\'' | '’' | '`' => {}
            other if other.is_alphanumeric() => plain.push(other),
            _ => plain.push(' '),
        }
    }
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::fold;

    #[test]
    fn drops_case_accents_and_punctuation() {
        assert_eq!(fold("  O’Brien-Núñez   王 "), "obrien nunez 王");
        assert_eq!(fold("Søren WEIß, Łukasz"), "soren weiss lukasz");
        assert_eq!(fold("%_\\"), "");
    }
}
