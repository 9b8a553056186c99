//! One large file. It grows as `NAME.part`, with the server's validator beside it, and gets its name once it is checked.

use std::{
    io,
    path::{Path, PathBuf},
};

use reqwest::{Response, StatusCode, header};
use tokio::{fs, io::AsyncWriteExt};

use super::{Checksum, Downloader, Fault, Fetched, accepted, field, send};

/// Tries in a row that bring nothing new: about five minutes of pauses.
const TRIES: u32 = 13;

pub(crate) struct Download<'a> {
    pub(crate) url: &'a str,
    pub(crate) path: &'a Path,
    pub(crate) checksum: Option<&'a Checksum>,
    /// As the server stated it beforehand.
    pub(crate) size: Option<u64>,
    /// Hears how many of the file's bytes are on disk.
    pub(crate) arrived: &'a (dyn Fn(u64) + Sync),
}

/// What earlier tries have left of the file.
pub(crate) async fn bytes_in_hand(path: &Path) -> u64 {
    length(path).await.max(length(&with_ending(path, ".part")).await)
}

impl Downloader {
    /// Returns once the whole file is at its path, and agrees with its checksum if it has one.
    pub(crate) async fn fetch(&self, download: &Download<'_>) -> Fetched<()> {
        let (path, part) = (download.path, download.part());
        if fs::try_exists(path).await? {
            let whole = length(path).await;
            (download.arrived)(whole);
            if download.size.is_none_or(|size| size == whole) && download.mismatch(path).await?.is_none() {
                return Ok(());
            }
            fs::remove_file(path).await?;
        }
        let mut first_time = true;
        loop {
            let pieced = self.complete(download).await?;
            let Some(mismatch) = download.mismatch(&part).await? else { break };
            download.start_over().await?;
            // Pieces may be of two versions of the file. One that came in one go is wrong at its source.
            if !(pieced && std::mem::take(&mut first_time)) {
                return Err(mismatch);
            }
        }
        fs::rename(&part, path).await?;
        Ok(download.start_over().await?)
    }

    /// Gives whether the file was put together from several answers.
    async fn complete(&self, download: &Download<'_>) -> Fetched<bool> {
        let (mut failures, mut furthest) = (0, length(&download.part()).await);
        loop {
            let fault = match self.go_on(download).await {
                Ok(pieced) => return Ok(pieced),
                Err(fault) => fault,
            };
            // Only new ground counts, or a server that ignores ranges and always breaks off would be asked for ever.
            let reached = length(&download.part()).await;
            failures = if reached > furthest { 1 } else { failures + 1 };
            furthest = furthest.max(reached);
            fault.sit_out(failures, TRIES).await?;
        }
    }

    async fn go_on(&self, download: &Download<'_>) -> Fetched<bool> {
        let (url, part) = (download.url, download.part());
        let validator = fs::read_to_string(download.validator()).await.ok().filter(|text| !text.is_empty());
        // With neither, nothing would show that the rest belongs to the same file.
        let offset = if validator.is_some() || download.checksum.is_some() { length(&part).await } else { 0 };
        let mut request = self.client.get(url);
        if offset > 0 {
            request = request.header(header::RANGE, format!("bytes={offset}-"));
            if let Some(validator) = &validator {
                request = request.header(header::IF_RANGE, validator);
            }
        }
        let response = send(url, request).await?;
        let is_same_file = validator.is_none() || validator.as_deref() == validator_of(&response);
        let range = field(&response, header::CONTENT_RANGE).and_then(content_range);
        let total = match (response.status(), range) {
            // The last try ended between the last byte and the check.
            (StatusCode::RANGE_NOT_SATISFIABLE, Some((None, Some(total)))) if offset > 0 && total == offset => {
                return Ok(true);
            }
            (StatusCode::PARTIAL_CONTENT, Some((Some(start), total))) if start == offset && is_same_file => total,
            (StatusCode::PARTIAL_CONTENT | StatusCode::RANGE_NOT_SATISFIABLE, _) => {
                download.start_over().await?;
                return Err(Fault::Passing(format!("{url} did not go on from where it had stopped."), None));
            }
            _ => response.content_length(),
        };
        let response = accepted(url, response)?;
        let offset = if response.status() == StatusCode::OK { 0 } else { offset };
        if offset == 0 {
            download.start_over().await?;
            fs::write(download.validator(), validator_of(&response).unwrap_or_default()).await?;
        }
        let reached = download.append(response, offset).await?;
        match total.or(download.size) {
            Some(total) if reached < total => {
                Err(Fault::Passing(format!("{url} broke off after {reached} of {total} bytes."), None))
            }
            _ => Ok(offset > 0),
        }
    }
}

impl Download<'_> {
    fn part(&self) -> PathBuf {
        with_ending(self.path, ".part")
    }

    fn validator(&self) -> PathBuf {
        with_ending(self.path, ".validator")
    }

    async fn start_over(&self) -> io::Result<()> {
        for path in [self.part(), self.validator()] {
            match fs::remove_file(path).await {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives the length that the file has reached.
    async fn append(&self, mut response: Response, mut reached: u64) -> Fetched<u64> {
        let mut file = fs::File::options().create(true).append(true).open(self.part()).await?;
        let ended = loop {
            (self.arrived)(reached);
            match response.chunk().await {
                Ok(Some(bytes)) => {
                    file.write_all(&bytes).await?;
                    reached += bytes.len() as u64;
                }
                Ok(None) => break Ok(reached),
                Err(error) => break Err(Fault::network(self.url, &error)),
            }
        };
        file.flush().await?;
        file.sync_all().await?;
        ended
    }

    async fn mismatch(&self, path: &Path) -> io::Result<Option<Fault>> {
        let Some(expected) = self.checksum else { return Ok(None) };
        let found = expected.of(path).await?;
        let url = self.url;
        Ok((found != *expected).then(|| {
            Fault::Final(format!("{url} arrived with {found}, but should have {expected}. It was not installed."))
        }))
    }
}

/// A weak tag does not promise the same bytes, so servers refuse it in `If-Range`.
fn validator_of(response: &Response) -> Option<&str> {
    let strong = field(response, header::ETAG).filter(|tag| !tag.starts_with("W/"));
    strong.or_else(|| field(response, header::LAST_MODIFIED))
}

/// The first byte and the file's length, where they are given.
fn content_range(text: &str) -> Option<(Option<u64>, Option<u64>)> {
    let (range, total) = text.trim().strip_prefix("bytes ")?.split_once('/')?;
    Some((range.split_once('-').and_then(|(start, _)| start.parse().ok()), total.parse().ok()))
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

async fn length(path: &Path) -> u64 {
    fs::metadata(path).await.map_or(0, |file| file.len())
}
