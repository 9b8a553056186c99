//! Splitting a line and reading its numbers, without allocating.

/// The tab-separated fields of a line. Fields are short, so a word at a time beats both a byte loop and `memchr`.
pub(crate) struct Tabs<'a> {
    rest: Option<&'a [u8]>,
}

impl<'a> Tabs<'a> {
    pub(crate) fn new(line: &'a [u8]) -> Self {
        Self { rest: Some(line) }
    }

    /// What follows the fields taken so far.
    pub(crate) fn rest(&self) -> Option<&'a [u8]> {
        self.rest
    }
}

impl<'a> Iterator for Tabs<'a> {
    type Item = &'a [u8];

    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u8]> {
        let rest = self.rest?;
        let (field, after) = rest.split_at(first_tab(rest));
        self.rest = after.get(1..);
        Some(field)
    }
}

/// The offset of the first tab, or the length where there is none.
#[inline(always)]
fn first_tab(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        let zeroed = u64::from_le_bytes(word) ^ (ONES * u64::from(b'\t'));
        let found = zeroed.wrapping_sub(ONES) & !zeroed & (ONES << 7);
        if found != 0 {
            return index * 8 + found.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + tail.iter().position(|&byte| byte == b'\t').unwrap_or(tail.len())
}

#[inline]
pub(crate) fn split(bytes: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> + Clone {
    bytes.split(move |&byte| byte == separator)
}

/// Digits alone.
#[inline]
pub(crate) fn parse_whole(digits: &[u8]) -> Option<u32> {
    if digits.is_empty() || digits.len() > 19 {
        return None;
    }
    let mut value = 0;
    for digit in digits.iter().map(|byte| byte.wrapping_sub(b'0')) {
        if digit > 9 {
            return None;
        }
        value = value * 10 + u64::from(digit);
    }
    value.try_into().ok()
}

#[inline]
pub(crate) fn parse_number<T: fast_float2::FastFloat>(text: &[u8]) -> Option<T> {
    fast_float2::parse(text).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::cases(500))]

        #[test]
        fn tabs_split_as_the_standard_library_does(
            line in prop::collection::vec(prop_oneof![Just(b'\t'), Just(8), Just(0x89), any::<u8>(), any::<u8>()], 0..60),
        ) {
            prop_assert!(Tabs::new(&line).eq(split(&line, b'\t')));
        }

        #[test]
        fn whole_numbers_read_as_the_standard_library_reads_them(text in "[0-9]{0,12}[a/:]?") {
            prop_assert_eq!(parse_whole(text.as_bytes()), text.parse().ok());
        }
    }
}
