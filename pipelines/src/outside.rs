//! The one runner of outside programs: a time limit, cancelling, and no child that outlives us.
//!
//! The program joins the process group of a watchdog, a shell that waits on a pipe from us and then kills the group.
//! The system closes that pipe however we end, so this holds even when we are killed outright.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::Progress;

/// Signals meant for the program must not end its watchdog first.
const WATCHDOG: &str = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";
const POLL: Duration = Duration::from_millis(25);
/// How much of the output is kept, from its end.
const LOG_BYTES: u64 = 64 << 10;
const TAIL_LINES: usize = 12;
const TAIL_WIDTH: usize = 200;
/// What a shell, and so a wrapper script, exits with when it cannot find a program.
const NOT_FOUND: i32 = 127;
/// All that a program inherits. The rest of our environment holds the database's and the store's keys.
const INHERITED: [&str; 12] = [
    "PATH",
    "HOME",
    "USER",
    "LANG",
    "LC_ALL",
    "TMPDIR",
    "TZ",
    "JAVA_HOME",
    "LD_LIBRARY_PATH",
    "DISPLAY",
    "WINEPREFIX",
    "XDG_RUNTIME_DIR",
];

/// Why a program gave no result. Its output is quoted, so a program must never be given a patient's name.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the program \"{command}\" was not found, or may not be run")]
    Missing { command: String },
    #[error("{name} failed ({status}). Its last words:\n{tail}")]
    Failed { name: String, status: ExitStatus, tail: String },
    #[error("{name} was stopped after {} seconds. Its last words:\n{tail}", limit.as_secs())]
    TimedOut { name: String, limit: Duration, tail: String },
    #[error("the work was cancelled")]
    Cancelled,
    #[error("{name} could not be run: {cause}")]
    Io { name: String, cause: io::Error },
}

/// One run of a program.
#[derive(Debug, Clone)]
pub struct Program {
    name: String,
    words: Vec<OsString>,
    variables: Vec<(String, String)>,
    limit: Duration,
}

impl Program {
    /// `name` is for messages. `command` is a setting: a program's path, or a program and its first arguments
    /// separated by spaces. No shell reads it.
    pub fn new(name: &str, command: &str, limit: Duration) -> Self {
        let words = match Path::new(command).is_file() {
            true => vec![command.into()],
            false => command.split_whitespace().map(OsString::from).collect(),
        };
        Self { name: name.to_owned(), words, variables: Vec::new(), limit }
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Runs it in `dir` to its end, and gives the end of what it printed on both outputs.
    /// Whatever the program started is killed before this returns.
    pub fn run(&self, dir: &Path, progress: &Progress) -> Result<String, Failure> {
        let name = self.name.clone();
        let ours = |cause| Failure::Io { name: self.name.clone(), cause };
        let mut log = tempfile::tempfile_in(dir).map_err(ours)?;
        let mut group = Group::new().map_err(ours)?;
        let child = match self.command(dir, &log).and_then(|command| group.start(command)) {
            Err(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied) => {
                return Err(self.missing());
            }
            other => other.map_err(ours)?,
        };
        let started = Instant::now();
        let status = loop {
            progress.advance(0, 1).map_err(|_| Failure::Cancelled)?;
            match child.try_wait().map_err(ours)? {
                None if started.elapsed() < self.limit => thread::sleep(POLL),
                status => break status,
            }
        };
        drop(group);
        let printed = read_end(&mut log).map_err(ours)?;
        match status {
            Some(status) if status.success() => Ok(printed),
            Some(status) if status.code() == Some(NOT_FOUND) => Err(self.missing()),
            Some(status) => Err(Failure::Failed { name, status, tail: tail(&printed) }),
            None => Err(Failure::TimedOut { name, limit: self.limit, tail: tail(&printed) }),
        }
    }

    fn command(&self, dir: &Path, log: &File) -> io::Result<Command> {
        let (program, arguments) = self.words.split_first().ok_or(io::ErrorKind::NotFound)?;
        // A relative path is meant from where we run, not from where the program will.
        let program = PathBuf::from(program);
        let mut command =
            Command::new(if program.components().count() > 1 { std::path::absolute(program)? } else { program });
        command.args(arguments).current_dir(dir).env_clear();
        command.envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.envs(self.variables.iter().cloned());
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
        Ok(command)
    }

    fn missing(&self) -> Failure {
        let program = self.words.first().map(|word| word.to_string_lossy().into_owned());
        Failure::Missing { command: program.unwrap_or_default() }
    }
}

/// A process group that ends when this is dropped, or when our process does.
struct Group {
    watchdog: Child,
    program: Option<Child>,
}

impl Group {
    fn new() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG]).env_clear().process_group(0);
        let watchdog = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        Ok(Self { watchdog, program: None })
    }

    fn start(&mut self, mut command: Command) -> io::Result<&mut Child> {
        Ok(self.program.insert(command.process_group(self.watchdog.id() as i32).spawn()?))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the pipe first. Errors here can only mean that the process is gone already.
        let _ = self.watchdog.wait();
        if let Some(program) = &mut self.program {
            let _ = program.kill();
            let _ = program.wait();
        }
    }
}

fn read_end(log: &mut File) -> io::Result<String> {
    log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(LOG_BYTES)))?;
    let mut bytes = Vec::new();
    log.take(LOG_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The last lines that say anything. A Java stack trace would push its own message out.
fn tail(printed: &str) -> String {
    let lines = printed.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("\tat "));
    let printable = |line: &str| line.replace(char::is_control, " ").chars().take(TAIL_WIDTH).collect();
    let mut last: Vec<String> = lines.rev().take(TAIL_LINES).map(printable).collect();
    last.reverse();
    last.join("\n")
}

#[cfg(test)]
mod tests;
