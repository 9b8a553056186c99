//! Results on standard output, and progress on standard error.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use aps_pipelines::Progress;
use serde::Serialize;

pub(super) fn print_json(objects: &[impl Serialize]) -> io::Result<()> {
    print(|out| objects.iter().try_for_each(|object| writeln!(out, "{}", serde_json::to_string(object)?)))
}

pub(super) fn print_table<const N: usize>(rows: &[[String; N]]) -> io::Result<()> {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    print(|out| {
        rows.iter().try_for_each(|row| {
            let cells: Vec<_> = row
                .iter()
                .zip(widths)
                .map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.chars().count())))
                .collect();
            writeln!(out, "{}", cells.join("  ").trim_end())
        })
    })
}

/// A reader that stops early, as `head` does, is no error.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Runs `work`, and tells how far it is if it takes long: on one line at a terminal, and now and then in a log.
pub(super) fn with_progress<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (pause, line_end, erase) = match io::stderr().is_terminal() {
                true => (Duration::from_millis(500), "\r", "\x1b[K"),
                false => (Duration::from_secs(10), "\n", ""),
            };
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let _ = write!(io::stderr(), "{label}: {:.0}%{line_end}", progress.fraction() * 100.0);
            }
            let _ = write!(io::stderr(), "{erase}");
        });
        let _running = running;
        work(progress)
    })
}
