//! Which protection this host can give.

use super::policy::SYSTEM_PATHS;
use crate::error::{Blame, Error, Result};
use serde::{Deserialize, Serialize};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fmt};

/// The newest Landlock ABI whose features the sandbox uses.
const NEWEST_ABI: u8 = 6;
const ABI_CAP_VARIABLE: &str = "JUDGE_LANDLOCK_ABI";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Protection {
    Landlock {
        abi: u8,
    },
    /// For root on a kernel without Landlock: each program runs as a user who owns nothing else.
    UnusedUid,
    /// Limits only.
    Off,
}

impl Protection {
    /// The best protection on this host, or an error if there is none.
    pub fn best() -> Result<Protection> {
        let cap = match env::var(ABI_CAP_VARIABLE) {
            Ok(cap) => {
                cap.parse().blame_input(format_args!("{ABI_CAP_VARIABLE} must be a number"))?
            }
            Err(_) => NEWEST_ABI,
        };
        match kernel_abi().min(cap).min(NEWEST_ABI) {
            0 if rustix::process::geteuid().is_root() => Ok(Protection::UnusedUid),
            0 => Err(Error::Host(
                "this kernel has no Landlock, so the judge cannot confine a solution. Use Linux 5.13 \
                 or newer with `landlock` among its security modules, or run as root. For your own \
                 code there is --no-sandbox"
                    .into(),
            )),
            abi => Ok(Protection::Landlock { abi }),
        }
    }

    /// Whether a program may read `path` once a policy grants it.
    pub fn can_grant(self, path: &Path) -> bool {
        self != Protection::UnusedUid || open_to_everyone(path)
    }

    /// Refuses a secret that programs could read, given the toolchain folders that they are granted.
    pub fn check_hidden(self, secret: &Path, granted: &[PathBuf]) -> Result<()> {
        let Ok(path) = secret.canonicalize() else { return Ok(()) };
        let remedy = match self {
            Protection::Off => None,
            Protection::UnusedUid => open_to_everyone(&path).then(|| {
                "there is no Landlock here, so take away other users' access (chmod o-rx)"
                    .to_owned()
            }),
            Protection::Landlock { .. } => {
                let roots =
                    SYSTEM_PATHS.iter().map(Path::new).chain(granted.iter().map(PathBuf::as_path));
                let root = roots
                    .filter_map(|root| root.canonicalize().ok())
                    .find(|root| path.starts_with(root));
                root.map(|root| {
                    format!("move it out of {}, which programs need to run", root.display())
                })
            }
        };
        match remedy {
            Some(remedy) => {
                Err(Error::Host(format!("solutions could read {}: {remedy}", secret.display())))
            }
            None => Ok(()),
        }
    }
}

/// Whether this very process is a program in the judge's sandbox. Only its filter refuses these two
/// harmless questions.
pub fn is_inside_sandbox() -> bool {
    let is_refused =
        |result| result < 0 && std::io::Error::last_os_error().raw_os_error() == Some(libc::EPERM);
    // SAFETY: neither call takes a pointer or changes anything.
    unsafe {
        is_refused(libc::prctl(libc::PR_GET_DUMPABLE))
            && is_refused(libc::fcntl(-1, libc::F_GETOWN))
    }
}

/// Under `ulimit -f`, a write that is too large then gives an error, and does not end this process.
pub fn report_oversized_files() {
    // SAFETY: no handler is installed.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

fn open_to_everyone(path: &Path) -> bool {
    let allows = |path: &Path, bits| {
        path.metadata().is_ok_and(|found| found.permissions().mode() & bits != 0)
    };
    let own_bits = if path.is_dir() { 0o005 } else { 0o004 };
    allows(path, own_bits) && path.ancestors().skip(1).all(|folder| allows(folder, 0o001))
}

fn kernel_abi() -> u8 {
    const QUERY_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call takes no pointer and creates nothing.
    let version = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, QUERY_VERSION)
    };
    version.clamp(0, u8::MAX.into()) as u8
}

impl fmt::Display for Protection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Protection::Landlock { abi } => write!(f, "Landlock ABI {abi}, seccomp and limits")?,
            Protection::UnusedUid => {
                f.write_str("an unused uid, seccomp and limits (no Landlock)")?
            }
            Protection::Off => f.write_str("off (limits only)")?,
        }
        Guards::from_environment().off.iter().try_for_each(|guard| write!(f, ", without {guard}"))
    }
}

/// A defence that the tests can switch off, to show that its test would notice.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Guard {
    Landlock,
    AllowList,
    Arguments,
    OwnProcess,
    Privileges,
    Inheritance,
    Rlimits,
    Watch,
    Cleanup,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Guards {
    off: Vec<Guard>,
}

impl Guards {
    /// A release build has no switches.
    pub fn from_environment() -> Guards {
        let names = env::var("JUDGE_GUARDS_OFF")
            .ok()
            .filter(|_| cfg!(debug_assertions))
            .unwrap_or_default();
        Guards { off: names.split(',').filter_map(|name| name.parse().ok()).collect() }
    }

    pub fn has(&self, guard: Guard) -> bool {
        !self.off.contains(&guard)
    }
}
