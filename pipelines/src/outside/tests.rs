use std::{fs, sync::mpsc};

use super::*;
use crate::testing::Folder;

const LONG: Duration = Duration::from_secs(600);
/// Starts a grandchild that holds the pipe `alive` open for as long as it lives.
const WITH_GRANDCHILD: &str = "exec 3>alive; sleep 600 & echo started >&3";

fn shell(script: &str, limit: Duration) -> Program {
    Program::new("Shell", "sh -c", limit).args([script])
}

/// Runs `script` after starting a grandchild, calls `meanwhile`, and returns only once the grandchild is dead.
fn with_grandchild(script: &str, meanwhile: impl FnOnce(&Progress)) -> Result<String, Failure> {
    let (folder, progress) = (Folder::new(), Progress::default());
    let dir = folder.0.path();
    Program::new("mkfifo", "mkfifo alive", LONG).run(dir, &progress).unwrap();
    thread::scope(|scope| {
        let running = scope.spawn(|| shell(&format!("{WITH_GRANDCHILD}; {script}"), LONG).run(dir, &progress));
        let mut alive = File::open(dir.join("alive")).unwrap();
        alive.read_exact(&mut [0; 8]).unwrap();
        meanwhile(&progress);
        let (closed, wait) = mpsc::channel();
        thread::spawn(move || closed.send(alive.read_to_end(&mut Vec::new())));
        wait.recv_timeout(Duration::from_secs(60)).expect("the grandchild lives on").unwrap();
        running.join().unwrap()
    })
}

#[test]
fn a_program_runs_in_its_folder_without_our_secrets() {
    let folder = Folder::new();
    let program = shell("echo \"$GIVEN/$CARGO_PKG_NAME\" >out; echo said; echo warned >&2", LONG).env("GIVEN", "yes");
    assert_eq!(program.run(folder.0.path(), &Progress::default()).unwrap(), "said\nwarned\n");
    assert_eq!(fs::read_to_string(folder.0.path().join("out")).unwrap(), "yes/\n");
}

#[test]
fn failures_say_what_happened() {
    let folder = Folder::new();
    let run = |program: Program| program.run(folder.0.path(), &Progress::default()).unwrap_err();
    let failed = run(shell("seq 1 50000; printf 'no memory\\n\\tat a.B\\n' >&2; exit 3", LONG)).to_string();
    assert!(failed.contains("exit status: 3") && failed.ends_with("50000\nno memory"), "{failed}");
    assert_eq!(failed.lines().count(), 1 + TAIL_LINES);
    assert!(matches!(run(shell("sleep 600", Duration::from_millis(50))), Failure::TimedOut { .. }));
    for missing in [Program::new("P", "aps-no-such-program", LONG), Program::new("P", " ", LONG)] {
        assert!(matches!(run(missing), Failure::Missing { .. }));
    }
    assert!(matches!(run(shell("exec aps-no-such-java", LONG)), Failure::Missing { .. }));
}

#[test]
fn nothing_that_a_program_started_outlives_it() {
    with_grandchild("true", |_| {}).unwrap();
    assert!(matches!(with_grandchild("wait", Progress::cancel), Err(Failure::Cancelled)));
}
