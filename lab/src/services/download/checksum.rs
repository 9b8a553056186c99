//! Checksums as sources publish them.

use std::{fmt, io, path::Path};

use md5::Md5;
use sha2::{Digest, Sha256};
use tokio::io::AsyncReadExt;

const READ_BUFFER: usize = 1 << 20;

/// In small hexadecimal letters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Checksum {
    Md5(String),
    Sha256(String),
}

impl Checksum {
    /// Its length tells its kind.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let digits = word.bytes().all(|c| c.is_ascii_hexdigit()).then(|| word.to_ascii_lowercase())?;
        match digits.len() {
            32 => Some(Self::Md5(digits)),
            64 => Some(Self::Sha256(digits)),
            _ => None,
        }
    }

    /// From an `.md5` file, whose first word it is.
    pub(crate) fn beside(text: &str) -> Option<Self> {
        Self::parse(text.split_whitespace().next()?)
    }

    /// From the line of a manifest that names the file, whatever the order of its columns.
    pub(crate) fn listed(manifest: &str, name: &str) -> Option<Self> {
        let is_name = |word: &str| word.rsplit(['/', '*']).next() == Some(name);
        manifest.lines().find(|line| line.split_whitespace().any(is_name))?.split_whitespace().find_map(Self::parse)
    }

    /// The file's checksum of the same kind.
    pub(super) async fn of(&self, path: &Path) -> io::Result<Self> {
        Ok(match self {
            Self::Md5(_) => Self::Md5(digest::<Md5>(path).await?),
            Self::Sha256(_) => Self::Sha256(digest::<Sha256>(path).await?),
        })
    }
}

async fn digest<D: Digest>(path: &Path) -> io::Result<String> {
    let (mut file, mut digest, mut buffer) = (tokio::fs::File::open(path).await?, D::new(), vec![0; READ_BUFFER]);
    loop {
        match file.read(&mut buffer).await? {
            0 => return Ok(hex::encode(digest.finalize())),
            read => digest.update(&buffer[..read]),
        }
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Md5(digits) => write!(f, "MD5 {digits}"),
            Self::Sha256(digits) => write!(f, "SHA-256 {digits}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{
        prelude::*,
        test_runner::{Config, RngSeed},
    };

    use super::*;

    /// The digests of "abc" in RFC 1321 and FIPS 180.
    const MD5: &str = "900150983cd24fb0d6963f7d28e17f72";
    const SHA256: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    #[tokio::test]
    async fn a_file_has_its_published_digests() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), "abc").unwrap();
        for published in [MD5, SHA256] {
            let expected = Checksum::beside(&format!("{}  abc.txt\n", published.to_uppercase())).unwrap();
            assert_eq!(expected.of(file.path()).await.unwrap(), expected);
        }
        assert_eq!(Checksum::beside("<html>Not found</html>"), None);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_manifest_gives_a_file_its_own_line(name in "[g-z][a-z0-9_.]{0,20}", digits in "[0-9a-f]{32}", layout in 0..3) {
            let line = |name: &str, digits: &str| match layout {
                0 => format!("{name}\t{digits}\r\n"),
                1 => format!("{digits} *{name}\n"),
                _ => format!("./folder/{name} 1234 {digits}\n"),
            };
            let others = line(&format!("{name}.tbi"), MD5) + &line(&format!("x{name}"), MD5);
            prop_assert_eq!(Checksum::listed(&others, &name), None);
            let manifest = others + &line(&name, &digits);
            prop_assert_eq!(Checksum::listed(&manifest, &name), Some(Checksum::Md5(digits)));
        }
    }
}
