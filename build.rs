//! Builds the web app, which the binary embeds. `APS_WEB_DIST` names a folder that is built already.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// What a build does not need, or itself makes.
const NOT_SOURCES: [&str; 5] = ["node_modules", "dist", "e2e", "test-results", "playwright-report"];

fn main() {
    println!("cargo::rerun-if-env-changed=APS_WEB_DIST");
    match env::var_os("APS_WEB_DIST").map_or_else(build, |built| Ok(built.into())) {
        Ok(folder) => println!("cargo::rustc-env=APS_EMBEDDED_WEB={}", folder.display()),
        Err(error) => println!("cargo::error=cannot build the web app: {error}"),
    }
}

/// In a copy, so that the source tree stays clean.
fn build() -> io::Result<PathBuf> {
    let copy = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?).join("web");
    let lock = |folder: &Path| fs::read(folder.join("package-lock.json")).ok();
    let installed = lock(&copy) == lock(Path::new("web")) && copy.join("node_modules/.package-lock.json").exists();
    fs::create_dir_all(&copy)?;
    for entry in fs::read_dir(&copy)? {
        let path = entry?.path();
        if !(installed && path.ends_with("node_modules")) {
            if path.is_dir() { fs::remove_dir_all(path)? } else { fs::remove_file(path)? }
        }
    }
    for entry in fs::read_dir("web")? {
        let entry = entry?;
        if !NOT_SOURCES.iter().any(|name| entry.file_name() == *name) {
            println!("cargo::rerun-if-changed={}", entry.path().display());
            copy_tree(&entry.path(), &copy.join(entry.file_name()))?;
        }
    }
    if !installed {
        npm(&copy, &["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
    }
    npm(&copy, &["run", "build"])?;
    Ok(copy.join("dist"))
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?
        .try_for_each(|entry| entry.and_then(|entry| copy_tree(&entry.path(), &to.join(entry.file_name()))))
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let status = Command::new("npm").args(arguments).current_dir(folder).stdout(Stdio::from(io::stderr())).status();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(io::Error::other(format!("`npm {}` failed", arguments.join(" ")))),
        Err(_) => Err(io::Error::other("npm was not found. Install Node.js 20.19 or later.")),
    }
}
