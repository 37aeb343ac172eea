//! The seccomp filters. Installing one costs time in proportion to its length, so the long
//! ones go into the helper once, and each child adds only what depends on its own pid.

use super::syscalls::{self, legacy};
use crate::sandbox::protection::Guard;
use crate::sandbox::wire::Setup;
use crate::sandbox::{Protection, Role};
use libc::{c_int, c_long, sock_filter};
use seccompiler::SeccompAction::{self, Allow, Errno};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Error, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::collections::BTreeMap;

/// An argument's index, a comparison and a value.
type Test = (u8, SeccompCmpOp, c_int);
/// A system call, and tests that all hold when the rule applies. No tests means always.
type Rule = (c_long, Vec<Test>);

pub fn install_shared(setup: &Setup) -> Result<(), Error> {
    let always = |lists: &[&[c_long]]| {
        lists.concat().into_iter().map(|call| (call, Vec::new())).collect::<Vec<Rule>>()
    };
    let policy = &setup.policy;
    if setup.guards.has(Guard::Arguments) {
        install(forbidden_arguments(setup), Errno(libc::EPERM as u32), Allow)?;
    }
    if setup.guards.has(Guard::AllowList) {
        let mut allowed = always(&[syscalls::EVERYONE, legacy::EVERYONE]);
        if policy.may_fork() {
            allowed.extend(always(&[legacy::FORKING]));
        }
        if policy.role == Role::Compiler {
            // It fills a disk faster than a quota can be watched.
            allowed.extend(always(&[&[libc::SYS_fallocate]]));
        }
        if policy.is_sanitized {
            // The helper then makes rules for each child. Rules can only take access away.
            let making_rules = [libc::SYS_landlock_create_ruleset, libc::SYS_landlock_add_rule];
            allowed.extend(always(&[&making_rules]));
        }
        if policy.may_write() {
            let pretended = always(&[syscalls::PRETENDED, legacy::PRETENDED]);
            install(pretended.clone(), Errno(0), Allow)?;
            allowed
                .extend(always(&[syscalls::WRITING, legacy::WRITING]).into_iter().chain(pretended));
        }
        // An x32 call has a high bit set, so it is on no list; a foreign architecture is killed.
        install(allowed, Allow, Errno(libc::ENOSYS as u32))?;
    }
    Ok(())
}

fn forbidden_arguments(setup: &Setup) -> Vec<Rule> {
    use libc::*;
    let none_of = |index, values: &[c_int]| {
        values.iter().map(|value| (index, Ne, *value)).collect::<Vec<Test>>()
    };
    let bits = |index, mask: c_int, value| (index, MaskedEq(mask as u64), value);
    let has = |index, flags| vec![bits(index, flags, flags)];
    let ioctls =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    let mut rules = vec![
        (SYS_ioctl, none_of(1, &ioctls)),
        (SYS_fcntl, none_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])),
        (SYS_prctl, none_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS])),
        (SYS_prctl, vec![(0, Eq, PR_SET_PDEATHSIG), (1, Ne, SIGKILL)]),
        (SYS_prlimit64, none_of(0, &[0])),
        // Memory of these kinds can be held without showing in the resident size or the rlimits.
        (SYS_mmap, has(3, MAP_SHARED | MAP_ANONYMOUS)),
        (SYS_mmap, has(3, MAP_GROWSDOWN)),
        (SYS_mmap, has(3, MAP_HUGETLB)),
        // A datagram pair could send to any named socket. The other kinds reach only each other.
        (SYS_socketpair, none_of(0, &[AF_UNIX])),
        (SYS_socketpair, vec![bits(1, 0b110, SOCK_DGRAM)]),
    ];
    let namespaces =
        [CLONE_NEWUSER, CLONE_NEWNS, CLONE_NEWNET, CLONE_NEWPID, CLONE_NEWIPC, CLONE_NEWUTS];
    rules.extend(namespaces.map(|flag| (SYS_clone, has(0, flag))));
    let opens = [Some((SYS_openat, 2)), legacy::OPEN.map(|open| (open, 1))];
    for (open, flags) in opens.into_iter().flatten() {
        // Before ABI 3 Landlock checks only reading and writing, and these ask for neither right.
        rules.push((open, vec![bits(flags, O_TRUNC | O_WRONLY | O_RDWR, O_TRUNC)]));
        rules.push((open, has(flags, O_WRONLY | O_RDWR)));
        if setup.protection == Protection::UnusedUid && !setup.policy.may_write() {
            rules.extend([O_WRONLY, O_RDWR, O_CREAT].map(|flag| (open, has(flags, flag))));
        }
    }
    rules
}

fn install(rules: Vec<Rule>, on_match: SeccompAction, other: SeccompAction) -> Result<(), Error> {
    let mut by_call: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    for (call, tests) in rules {
        let chain = by_call.entry(call).or_default();
        // The kernel reads only the low half of these arguments.
        let condition = |(index, op, value): Test| {
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, op, u64::from(value as u32))
        };
        if !tests.is_empty() {
            chain.push(SeccompRule::new(
                tests.into_iter().map(condition).collect::<Result<_, _>>()?,
            )?);
        }
    }
    let filter = SeccompFilter::new(by_call, other, on_match, std::env::consts::ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

/// Keeps a child to itself: it signals only its own pid, stays in its process group and on
/// its core, and starts only threads unless it may fork. A SIGKILL that it sends ends it with
/// SIGSYS instead, so that SIGKILL always comes from outside.
///
/// Written out by hand, at a quarter of the length that `seccompiler` would give it.
#[derive(Clone, Copy)]
pub struct OwnProcessFilter(pub [sock_filter; 20]);

impl OwnProcessFilter {
    /// The instruction that holds the child's pid.
    pub const PID_INSTRUCTION: usize = 16;

    pub fn new(may_fork: bool) -> Self {
        use libc::*;
        const NUMBER: u32 = 0;
        const ARGUMENTS: [u32; 3] = [16, 24, 32];
        let (third_is_signal, second_is_signal, check_pid) = (11, 13, 15);
        let (deny, allow, end) = (17, 18, 19);
        let plain = |code: u32, k| sock_filter { code: code as u16, jt: 0, jf: 0, k };
        let load = |offset| plain(BPF_LD | BPF_W | BPF_ABS, offset);
        let jump = |at: u8, test: u32, k: c_long, then: u8, otherwise: u8| sock_filter {
            code: (BPF_JMP | test | BPF_K) as u16,
            jt: then - at - 1,
            jf: otherwise - at - 1,
            k: k as u32,
        };
        // A compiler's driver may try to kill its own child, which is no reason to end it.
        let (new_process, end) = if may_fork { (allow, check_pid) } else { (deny, end) };
        OwnProcessFilter([
            load(NUMBER),
            jump(1, BPF_JEQ, SYS_kill, second_is_signal, 2),
            jump(2, BPF_JEQ, SYS_tkill, second_is_signal, 3),
            jump(3, BPF_JEQ, SYS_tgkill, third_is_signal, 4),
            jump(4, BPF_JEQ, SYS_setpgid, deny, 5),
            jump(5, BPF_JEQ, SYS_sched_setaffinity, deny, 6),
            jump(6, BPF_JEQ, SYS_seccomp, deny, 7),
            jump(7, BPF_JEQ, SYS_setpriority, deny, 8),
            jump(8, BPF_JEQ, SYS_clone, 9, allow),
            load(ARGUMENTS[0]),
            jump(10, BPF_JSET, CLONE_THREAD.into(), allow, new_process),
            load(ARGUMENTS[2]),
            jump(12, BPF_JEQ, SIGKILL.into(), end, check_pid),
            load(ARGUMENTS[1]),
            jump(14, BPF_JEQ, SIGKILL.into(), end, check_pid),
            load(ARGUMENTS[0]),
            jump(16, BPF_JEQ, 0, allow, deny),
            plain(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM as u32),
            plain(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
            plain(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
        ])
    }

    /// The instructions as the kernel takes them.
    pub fn bytes(&self) -> Vec<u8> {
        let encode = |step: &sock_filter| {
            [&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat()
        };
        self.0.iter().flat_map(encode).collect()
    }
}
