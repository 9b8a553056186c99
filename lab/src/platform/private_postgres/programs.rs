//! Finding the system's PostgreSQL.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::bail;

/// Where Debian, Homebrew and the PostgreSQL project's RPMs keep a folder per major version.
const VERSIONED: [(&str, &str); 4] = [
    ("/usr/lib/postgresql", ""),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/usr", "pgsql-"),
];

const OLDEST_MAJOR: u32 = 14;

/// The folder of `initdb` and `pg_ctl`: of the `major` version that made the cluster, or else the newest.
pub(super) fn find(major: Option<u32>) -> anyhow::Result<PathBuf> {
    let on_path = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
    let versioned = VERSIONED.iter().flat_map(|(parent, prefix)| {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        entries
            .filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
            .map(|e| e.path().join("bin"))
    });
    let found = on_path
        .into_iter()
        .chain(versioned)
        .filter(|folder| folder.join("initdb").is_file())
        .filter_map(|folder| Some((major_version(&folder)?, folder)))
        .filter(|(version, _)| major.map_or(*version >= OLDEST_MAJOR, |major| *version == major))
        .max_by_key(|(version, _)| *version);
    match (found, major) {
        (Some((_, folder)), _) => Ok(folder),
        (None, Some(major)) => bail!("this data folder was made by PostgreSQL {major}: install that version"),
        (None, None) => bail!(
            "PostgreSQL {OLDEST_MAJOR} or later was not found: install it (`apt-get install postgresql` or \
             `brew install postgresql@17`), or set DATABASE_URL"
        ),
    }
}

fn major_version(folder: &Path) -> Option<u32> {
    // Prints, for instance, "pg_ctl (PostgreSQL) 15.4 (Debian 15.4-1)".
    let output = Command::new(folder.join("pg_ctl")).arg("--version").output().ok()?;
    let version = String::from_utf8_lossy(&output.stdout).split_whitespace().nth(2)?.to_owned();
    version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
