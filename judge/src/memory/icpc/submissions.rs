//! The sample solutions that speak the protocol, filed by what the platform must say of them.
//!
//! They are in C, C++ and Python, which every platform has.

use super::{Bundle, Export};
use crate::memory::game::Task;

#[derive(Clone, Copy)]
enum Expected {
    /// Accepted by `judge run`, short of full points in these groups.
    Misses(&'static [&'static str]),
    /// Rejected from the first game or case on; this is the platform's verdict.
    Fails(&'static str),
    /// Wrong on a few cases, so its verdict depends on which are kept and on partial credit.
    SometimesWrong,
}

use Expected::{Fails, Misses, SometimesWrong};

const WRONG: &str = "wrong_answer";

macro_rules! samples {
    ($folder:literal: $($path:literal => $expected:expr,)+) => {
        &[$((
            $path,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $path)),
            $expected,
        )),+]
    };
}

fn samples(task: Task) -> &'static [(&'static str, &'static str, Expected)] {
    match task {
        Task::Memory => samples!("solutions/memory":
            "accepted/optimal.c" => Misses(&[]),
            "accepted/optimal.cpp" => Misses(&[]),
            "accepted/optimal.py" => Misses(&[]),
            "accepted/two_pass.cpp" => Misses(&["efficiency"]),
            "accepted/random.c" => Misses(&["bound", "efficiency", "scale"]),
            "illegal-move/counts_from_zero.py" => Fails(WRONG),
            "protocol-error/debug_print.py" => Fails(WRONG),
            "unfinished/stops_one_short.py" => Fails(WRONG),
            "flip-limit/never_claims.py" => Fails(WRONG),
            "runtime-error/index_error.py" => Fails("run_time_error"),
            "time-limit/endless_search.py" => Fails("time_limit_exceeded"),
        ),
        Task::Ioi2010 => samples!(".":
            "solutions/ioi2010/accepted/two_pass_protocol.py" => Misses(&[]),
            "judge/assets/memory/icpc/ioi2010/every_two.c" => Misses(&["bound"]),
            "judge/assets/memory/icpc/ioi2010/one_sweep.py" => Fails(WRONG),
        ),
        Task::FindPairs => samples!("solutions/findpairs":
            "accepted/formula.cpp" => Misses(&[]),
            "accepted/formula.py" => Misses(&[]),
            "accepted/single_line.c" => Misses(&[]),
            "protocol-error/labels_its_answer.py" => Fails(WRONG),
            "unfinished/never_prints.py" => Fails(WRONG),
            "wrong-answer/any_last_pair.py" => SometimesWrong,
            "wrong-answer/misses_last_pair.py" => SometimesWrong,
        ),
    }
}

pub(super) fn add(export: &Export, bundle: &mut Bundle) {
    for (path, source, expected) in samples(export.task) {
        if let Some(folder) = folder(export, *expected) {
            let name = path.rsplit_once('/').map_or(*path, |(_, name)| name);
            bundle.text(format!("submissions/{folder}/{name}"), *source);
        }
    }
}

/// `None` where the verdict is not certain.
fn folder(export: &Export, expected: Expected) -> Option<&'static str> {
    match expected {
        Fails(folder) => Some(folder),
        SometimesWrong => {
            (export.tests_per_group.is_none() && !export.gives_partial_credit()).then_some(WRONG)
        }
        // Too many flips for `scale` may just as well be too much time.
        Misses(groups) if groups.contains(&"scale") && export.requires("scale") => None,
        Misses(groups) if groups.iter().any(|group| export.requires(group)) => Some(WRONG),
        Misses(groups) if groups.iter().any(|group| export.points(group) > 0.0) => {
            Some("partially_accepted")
        }
        Misses(_) => Some("accepted"),
    }
}
