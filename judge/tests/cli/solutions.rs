//! Every sample in `solutions/TASK/VERDICT/` gets that task, that verdict and its score.

use crate::support::{checkout, outcome};
use serde_json::json;
use std::collections::BTreeSet;
use walkdir::WalkDir;

/// Makes one test of each list, and `LISTED` of them all.
macro_rules! samples {
    ($($test:ident { $($path:literal => $score:literal,)+ })+) => {
        const LISTED: &[&str] = &[$($($path,)+)+];
        $(
            #[test]
            fn $test() {
                $(check($path, f64::from($score));)+
            }
        )+
    };
}

fn check(path: &str, score: f64) {
    let [task, verdict, _] = path.split('/').collect::<Vec<_>>()[..] else {
        panic!("{path} is not filed as TASK/VERDICT/NAME");
    };
    let options: &[&str] = if verdict == "time-limit" { &["--time-limit", "0.3"] } else { &[] };
    let result = outcome(format!("solutions/{path}"), options);
    assert_eq!(
        json!([result["task"], result["verdict"], result["score"]]),
        json!([task, verdict, score]),
        "{path}: {} {}",
        result["message"],
        result["failure"],
    );
}

samples! {
    best_play_scores_100_in_the_compiled_languages {
        "memory/accepted/optimal.c" => 100,
        "memory/accepted/optimal.cpp" => 100,
        "memory/accepted/optimal.rs" => 100,
        "memory/accepted/optimal.go" => 100,
    }
    best_play_scores_100_in_python {
        "memory/accepted/optimal.py" => 100,
        "memory/accepted/optimal.pypy" => 100,
    }
    best_play_scores_100_in_kotlin {
        "memory/accepted/optimal.kt" => 100,
    }
    best_play_scores_100_in_java {
        "memory/accepted/Optimal.java" => 100,
    }
    best_play_scores_100_in_javascript {
        "memory/accepted/optimal.js" => 100,
    }
    best_play_scores_100_in_any_order_of_visits {
        "memory/accepted/optimal_backwards.py" => 100,
        "memory/accepted/optimal_random_order.cpp" => 100,
    }
    best_play_scores_100_in_function_form {
        "memory/accepted/play_optimal.c" => 100,
        "memory/accepted/play_optimal.cpp" => 100,
        "memory/accepted/play_optimal.py" => 100,
        "memory/accepted/PlayOptimal.java" => 100,
    }
    weaker_play_is_accepted_with_fewer_points {
        "memory/accepted/two_pass.cpp" => 60,
        "memory/accepted/bounded_memory.c" => 31.49,
        "memory/accepted/random.c" => 30,
    }
    each_mistake_in_memory_gets_its_verdict {
        "memory/compile-error/missing_semicolon.c" => 0,
        "memory/flip-limit/never_claims.py" => 0,
        "memory/idle/awaits_reply_to_matched.py" => 0,
        "memory/idle/no_flush.cpp" => 0,
        "memory/illegal-move/claims_from_memory.py" => 0,
        "memory/illegal-move/counts_from_zero.py" => 0,
        "memory/illegal-move/flips_a_won_card.py" => 0,
        "memory/illegal-move/same_card_twice.py" => 0,
        "memory/memory-limit/huge_table.cpp" => 0,
        "memory/output-limit/endless_blank_lines.c" => 0,
        "memory/protocol-error/debug_print.py" => 0,
        "memory/runtime-error/index_error.py" => 0,
        "memory/runtime-error/null_pointer.c" => 0,
        "memory/time-limit/endless_search.py" => 0,
        "memory/unfinished/stops_one_short.py" => 0,
    }
    ioi2010_gives_100_or_50_or_nothing {
        "ioi2010/accepted/two_pass.cpp" => 100,
        "ioi2010/accepted/two_pass_protocol.py" => 100,
        "ioi2010/accepted/until_it_matches.c" => 50,
        "ioi2010/illegal-move/counts_from_zero.c" => 0,
        "ioi2010/illegal-move/same_card_twice.c" => 0,
        "ioi2010/unfinished/only_looks.c" => 0,
    }
    findpairs_takes_each_habit_of_input_and_output {
        "findpairs/accepted/formula.cpp" => 100,
        "findpairs/accepted/formula.py" => 100,
        "findpairs/accepted/formula.rs" => 100,
        "findpairs/accepted/single_line.c" => 100,
        "findpairs/accepted/OneLine.java" => 100,
        "findpairs/accepted/one_line.js" => 100,
    }
    findpairs_takes_a_class {
        "findpairs/accepted/class_formula.cpp" => 100,
        "findpairs/accepted/class_formula.py" => 100,
        "findpairs/accepted/class_leftover_state.cpp" => 100,
        "findpairs/accepted/OptimalMemoryGame.java" => 100,
    }
    each_mistake_in_findpairs_loses_the_groups_that_show_it {
        "findpairs/protocol-error/labels_its_answer.py" => 0,
        "findpairs/runtime-error/no_letters.py" => 0,
        "findpairs/unfinished/never_prints.py" => 0,
        "findpairs/wrong-answer/any_last_pair.py" => 50,
        "findpairs/wrong-answer/misses_last_pair.py" => 50,
        "findpairs/wrong-answer/only_known_pairs.py" => 0,
    }
}

#[test]
fn every_sample_is_listed() {
    let root = checkout("solutions");
    let entries = WalkDir::new(&root).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    let mut unlisted: BTreeSet<String> =
        files.map(|file| file.path().strip_prefix(&root).unwrap().display().to_string()).collect();
    unlisted.retain(|path| !LISTED.contains(&path.as_str()));
    assert_eq!(Vec::from_iter(unlisted), ["README.md"]);
}
