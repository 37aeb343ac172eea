//! The system calls that exist inside the sandbox. Every other one fails with ENOSYS,
//! which makes a C library fall back from `clone3`, `openat2` and io_uring.

use libc::*;

#[rustfmt::skip]
pub const EVERYONE: &[c_long] = &[
    // Descriptors.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fcntl, SYS_ioctl, SYS_ppoll,
    SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_signalfd4, SYS_preadv,
    SYS_pwritev, SYS_sendfile, SYS_fsync, SYS_fdatasync, SYS_fadvise64,
    // A connected pair of sockets, with which event loops wake themselves.
    SYS_socketpair, SYS_recvfrom, SYS_sendto, SYS_shutdown, SYS_getsockname, SYS_getpeername, SYS_getsockopt,
    // Files, as far as Landlock lets them be opened.
    SYS_openat, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_statfs, SYS_fstatfs,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_membarrier,
    SYS_msync,
    // Threads.
    SYS_clone, SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_getcpu, SYS_exit, SYS_exit_group, SYS_execve, SYS_prctl,
    // Signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_kill, SYS_tkill, SYS_tgkill,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete,
    // Facts about itself.
    SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_capget, SYS_uname, SYS_sysinfo, SYS_getrusage, SYS_prlimit64,
    SYS_getrandom, SYS_getpriority, SYS_getsid, SYS_sched_getscheduler, SYS_sched_getparam,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max,
    // The helper's own work. The filter in each child takes the harmful ones away again.
    SYS_recvmsg, SYS_sendmsg, SYS_wait4, SYS_waitid, SYS_getpgid, SYS_setpgid,
    SYS_sched_setaffinity, SYS_setpriority, SYS_landlock_restrict_self, SYS_seccomp,
];

#[rustfmt::skip]
pub const WRITING: &[c_long] = &[
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_ftruncate,
];

/// Landlock does not guard these, and linkers insist on them, so they succeed and do nothing.
pub const PRETENDED: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_utimensat];

/// The older spellings of the same calls, which only x86-64 has.
#[cfg(target_arch = "x86_64")]
pub mod legacy {
    use libc::*;

    #[rustfmt::skip]
    pub const EVERYONE: &[c_long] = &[
        SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select,
        SYS_epoll_create, SYS_epoll_wait, SYS_arch_prctl, SYS_time, SYS_alarm, SYS_pause, SYS_getpgrp,
        SYS_getrlimit, SYS_setrlimit,
    ];
    #[rustfmt::skip]
    pub const WRITING: &[c_long] = &[
        SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink,
    ];
    pub const FORKING: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const PRETENDED: &[c_long] = &[SYS_chmod];
    pub const OPEN: Option<c_long> = Some(SYS_open);
    pub const POLL: Option<c_long> = Some(SYS_poll);
    pub const SELECT: Option<c_long> = Some(SYS_select);
    pub const EPOLL_WAIT: Option<c_long> = Some(SYS_epoll_wait);
}

#[cfg(not(target_arch = "x86_64"))]
pub mod legacy {
    use libc::c_long;

    pub const EVERYONE: &[c_long] = &[];
    /// `renameat`, which the `libc` crate does not name on every architecture.
    pub const WRITING: &[c_long] = &[38];
    pub const FORKING: &[c_long] = &[];
    pub const PRETENDED: &[c_long] = &[];
    pub const OPEN: Option<c_long> = None;
    pub const POLL: Option<c_long> = None;
    pub const SELECT: Option<c_long> = None;
    pub const EPOLL_WAIT: Option<c_long> = None;
}
