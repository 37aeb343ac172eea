//! The kernel's limits on a child. Memory is judged by resident size; these only catch what
//! sampling would be too slow for.

use crate::sandbox::wire::Setup;
use crate::sandbox::{Protection, Role};
use rustix::process::{self, Resource, Rlimit};

const GIB: u64 = 1 << 30;

/// A resource, its call for messages, and the amount that a program may have.
pub type Wanted = (Resource, &'static str, u64);

pub fn wanted(setup: &Setup) -> [Wanted; 8] {
    // One byte past a quota shows that it was passed.
    let quota = setup.policy.writable.as_ref().map_or(0, |quota| quota.bytes + 1);
    let (files, file_bytes) = match setup.policy.role {
        Role::Solution if setup.protection == Protection::Off => (1024, u64::MAX),
        Role::Solution | Role::Validator => (64, quota),
        Role::Compiler => (1024, GIB / 4),
    };
    // A finite limit also becomes the size of every thread's stack, but a sanitizer needs one.
    let stack = if setup.policy.is_sanitized { GIB.min(setup.policy.memory / 2) } else { u64::MAX };
    [
        (Resource::Data, "setrlimit(RLIMIT_DATA)", private_mappings(setup)),
        (Resource::As, "setrlimit(RLIMIT_AS)", private_mappings(setup).saturating_add(64 * GIB)),
        (Resource::Stack, "setrlimit(RLIMIT_STACK)", stack),
        (Resource::Core, "setrlimit(RLIMIT_CORE)", 0),
        (Resource::Nofile, "setrlimit(RLIMIT_NOFILE)", files),
        (Resource::Fsize, "setrlimit(RLIMIT_FSIZE)", file_bytes),
        (Resource::Nproc, "setrlimit(RLIMIT_NPROC)", u64::MAX),
        (Resource::Sigpending, "setrlimit(RLIMIT_SIGPENDING)", 1024),
    ]
}

/// No promise rests on these, so a host may lack them.
fn is_optional(resource: Resource) -> bool {
    matches!(resource, Resource::Nproc | Resource::Sigpending)
}

pub fn private_mappings(setup: &Setup) -> u64 {
    if setup.policy.is_sanitized { u64::MAX } else { 4 * setup.policy.memory + 2 * GIB }
}

/// The most that the host lets any process have.
pub fn of_host(resource: Resource) -> u64 {
    let mut limit = libc::rlimit { rlim_cur: u64::MAX, rlim_max: u64::MAX };
    // SAFETY: the pointer is valid. `rustix` would take a refusal for an answer.
    unsafe { libc::getrlimit(resource as _, &mut limit) };
    limit.rlim_max
}

pub fn within_host(resource: Resource, amount: u64) -> Rlimit {
    let limit = Some(amount.min(of_host(resource))).filter(|amount| *amount != u64::MAX);
    Rlimit { current: limit, maximum: limit }
}

pub fn set(resource: Resource, limit: Rlimit) -> rustix::io::Result<()> {
    process::setrlimit(resource, limit).or_else(|cause| match is_optional(resource) {
        true => Ok(()),
        false => Err(cause),
    })
}
