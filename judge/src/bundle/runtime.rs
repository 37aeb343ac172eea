//! This program, in a form that starts on a machine with no Rust and another C library.

use super::Bundle;
use crate::elf::Elf;
use crate::error::{Blame, Error, Result};
use crate::file;
use crate::text::{one_line, path_name};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

/// Run in a checkout, this leaves a static `judge` under `target/x86_64-unknown-linux-gnu/release`.
pub const STATIC_BUILD: &str = "RUSTFLAGS='-C target-feature=+crt-static' \
                                cargo build --release --target x86_64-unknown-linux-gnu";

const MAX_BINARY_BYTES: u64 = 512 << 20;
const VERSION: &str = concat!("judge ", env!("CARGO_PKG_VERSION"));

/// `judge`, and unless it is static, its loader as `ld.so` and the libraries that it needs.
pub struct Runtime {
    files: Vec<(String, Vec<u8>)>,
    processor: &'static str,
}

impl Runtime {
    pub fn running() -> Result<Runtime> {
        const FAILED: &str = "cannot copy this program";
        let binary = fs::read("/proc/self/exe").blame_host(FAILED)?;
        let elf = Elf::parse(&binary).ok_or("it is no 64-bit executable").blame_host(FAILED)?;
        let mut files = Vec::new();
        if let Some(loader) = &elf.loader {
            let advice = |cause| format!("{cause}. Give --binary a static build: {STATIC_BUILD}");
            files = libraries(loader).map_err(advice).blame_host(FAILED)?;
        }
        files.push(("judge".into(), binary));
        Ok(Runtime { files, processor: elf.processor })
    }

    /// A static build of this release, which may be for another processor.
    pub fn given(path: &Path) -> Result<Runtime> {
        let name = path_name(path);
        let refuse = |problem: &str| {
            Error::Input(format!("{name} {problem}. To get a static build: {STATIC_BUILD}"))
        };
        let binary = file::read(path, MAX_BINARY_BYTES)?;
        let elf = Elf::parse(&binary).ok_or_else(|| refuse("is no 64-bit Linux executable"))?;
        if elf.loader.is_some() {
            return Err(refuse("is not static, so it may not start on another machine"));
        }
        if elf.processor == env::consts::ARCH {
            let mut asking = Command::new(Path::new(".").join(path));
            let answer = asking.arg("--version").stdin(Stdio::null()).output();
            let answer = answer.blame_input(format_args!("cannot run {name}"))?;
            if answer.stdout.trim_ascii() != VERSION.as_bytes() {
                return Err(refuse(&format!("is not {VERSION}")));
            }
        }
        Ok(Runtime { files: vec![("judge".into(), binary)], processor: elf.processor })
    }

    pub fn is_static(&self) -> bool {
        self.files.len() == 1
    }

    /// Such as `x86_64`.
    pub fn processor(&self) -> &'static str {
        self.processor
    }

    pub fn add_to<'a>(&'a self, bundle: &mut Bundle<'a>, folder: &str) {
        for (name, content) in &self.files {
            bundle.binary(format!("{folder}/{name}"), content);
        }
    }
}

/// Asks the loader, which alone knows the name that each library is looked up by.
fn libraries(loader: &Path) -> Result<Vec<(String, Vec<u8>)>, String> {
    let own_path = format!("/proc/{}/exe", std::process::id());
    let listing =
        Command::new(loader).args(["--list", &own_path]).env_remove("LD_PRELOAD").output();
    let listing = listing.map_err(|cause| format!("{}: {cause}", path_name(loader)))?;
    if !listing.status.success() {
        return Err(one_line(listing.stderr.trim_ascii()));
    }
    let listing = String::from_utf8_lossy(&listing.stdout);
    let found = listing.lines().filter_map(|line| {
        let (name, place) = line.trim().split_once(" => ")?;
        let path = place.rsplit_once(" (").map_or(place, |(path, _address)| path);
        (!name.contains('/')).then_some((name, Path::new(path)))
    });
    let read = |(name, path): (&str, &Path)| match fs::read(path) {
        Ok(content) => Ok((name.to_owned(), content)),
        Err(cause) => Err(format!("{name}: {cause}")),
    };
    found.chain([("ld.so", loader)]).map(read).collect()
}
