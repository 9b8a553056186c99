//! Downloads from public servers, which are slow, drop connections and now and then replace their files.

mod checksum;
mod resume;

use std::{error::Error as _, time::Duration};

pub(crate) use checksum::Checksum;
use reqwest::{Client, RequestBuilder, Response, StatusCode, header};
pub(crate) use resume::{Download, bytes_in_hand};

use crate::Error;

const CONNECT: Duration = Duration::from_secs(20);
/// A connection that died without saying so is given up after this long a silence.
const SILENCE: Duration = Duration::from_secs(60);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// A person is waiting for the answers to small questions.
const TRIES_FOR_A_QUESTION: u32 = 3;
const LONGEST_TEXT: usize = 8 << 20;

/// Its texts are for the person who installs.
#[derive(Debug)]
pub(crate) enum Fault {
    /// The server has no such file.
    Missing(String),
    /// Asking again may help, after the pause that the server asked for.
    Passing(String, Option<Duration>),
    Final(String),
}

type Fetched<T> = Result<T, Fault>;

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Conflict(match fault {
            Fault::Missing(url) => format!("There is nothing at {url}. If it has moved, change its source's address."),
            Fault::Passing(cause, _) => format!("{cause} Try again: what has arrived is kept."),
            Fault::Final(cause) => cause,
        })
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::Final(format!("The download could not be kept on disk: {error}."))
    }
}

impl Fault {
    fn network(url: &str, error: &reqwest::Error) -> Self {
        let root = std::iter::successors(error.source(), |&cause| cause.source()).last();
        let cause = root.map_or_else(|| error.to_string(), ToString::to_string);
        Self::Passing(format!("{url} could not be read: {cause}."), None)
    }

    /// Waits before the next try, unless that was the last or the fault will not pass.
    async fn sit_out(self, failures: u32, tries: u32) -> Fetched<()> {
        let Self::Passing(_, asked) = &self else { return Err(self) };
        if failures >= tries {
            return Err(self);
        }
        let pause = asked.unwrap_or(FIRST_PAUSE * 2u32.pow(failures.saturating_sub(1)));
        tokio::time::sleep(pause.min(LONGEST_PAUSE)).await;
        Ok(())
    }
}

pub(crate) struct Downloader {
    client: Client,
}

impl Downloader {
    pub(crate) fn new() -> crate::Result<Self> {
        let builder = Client::builder().user_agent(format!("APS/{}", aps_common::VERSION));
        let client = builder.connect_timeout(CONNECT).read_timeout(SILENCE).build();
        Ok(Self { client: client.map_err(|error| Error::conflict(format!("APS cannot download: {error:?}.")))? })
    }

    /// None where the server does not tell.
    pub(crate) async fn size(&self, url: &str) -> Fetched<Option<u64>> {
        let ask = async || match accepted(url, send(url, self.client.head(url)).await?) {
            Ok(response) => Ok(number(&response, header::CONTENT_LENGTH)),
            // Some servers refuse the question and still give the file.
            Err(Fault::Final(_)) => Ok(None),
            Err(fault) => Err(fault),
        };
        ask_patiently(ask).await
    }

    /// A small document, or none where the server has none.
    pub(crate) async fn text(&self, url: &str) -> Fetched<Option<String>> {
        let ask = async || {
            let mut response = accepted(url, send(url, self.client.get(url)).await?)?;
            let mut bytes = Vec::new();
            while let Some(chunk) = response.chunk().await.map_err(|error| Fault::network(url, &error))? {
                bytes.extend_from_slice(&chunk);
                if bytes.len() > LONGEST_TEXT {
                    return Err(Fault::Final(format!("{url} is far larger than it should be.")));
                }
            }
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        };
        match ask_patiently(ask).await {
            Err(Fault::Missing(_)) => Ok(None),
            other => other.map(Some),
        }
    }
}

async fn ask_patiently<T, F: Future<Output = Fetched<T>>>(ask: impl Fn() -> F) -> Fetched<T> {
    let mut failures = 0;
    loop {
        failures += 1;
        match ask().await {
            Ok(answer) => return Ok(answer),
            Err(fault) => fault.sit_out(failures, TRIES_FOR_A_QUESTION).await?,
        }
    }
}

async fn send(url: &str, request: RequestBuilder) -> Fetched<Response> {
    // Sizes, offsets and checksums are those of the bytes as published.
    let request = request.header(header::ACCEPT_ENCODING, "identity");
    request.send().await.map_err(|error| Fault::network(url, &error))
}

fn accepted(url: &str, response: Response) -> Fetched<Response> {
    let status = response.status();
    let answer = || format!("{url} answered {status}.");
    match status {
        StatusCode::OK | StatusCode::PARTIAL_CONTENT => Ok(response),
        StatusCode::NOT_FOUND | StatusCode::GONE => Err(Fault::Missing(url.to_owned())),
        StatusCode::NOT_IMPLEMENTED => Err(Fault::Final(answer())),
        _ if status.is_server_error()
            || matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT) =>
        {
            Err(Fault::Passing(answer(), number(&response, header::RETRY_AFTER).map(Duration::from_secs)))
        }
        _ => Err(Fault::Final(answer())),
    }
}

fn field(response: &Response, name: header::HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

fn number(response: &Response, name: header::HeaderName) -> Option<u64> {
    field(response, name)?.trim().parse().ok()
}
