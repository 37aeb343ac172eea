//! What a student gets of a built-in task: samples, a testing tool, and stubs for each form.

use super::game::Task;
use super::statement::sample_cases;
use crate::bundle::Bundle;
use crate::problem::{Limits, SampleTest, SampleTool};

pub fn handout(task: Task, limits: Limits) -> Bundle<'static> {
    let (games, stubs): (_, &[_]) = match task {
        Task::Memory => (
            Some(asset!("memory/handout/memory/games.txt")),
            files!("memory/handout/memory": "grader.h", "grader.c", "grader.java"),
        ),
        Task::Ioi2010 => (
            Some(asset!("memory/handout/ioi2010/games.txt")),
            files!("memory/handout/ioi2010": "grader.h", "memory.h", "grader.c", "grader.java"),
        ),
        Task::FindPairs => (None, files!("memory/handout/findpairs": "grader.cpp", "grader.java")),
    };
    let mut bundle = Bundle::default();
    for (name, text) in stubs.iter().chain(&[("grader.py", asset!("memory/handout/grader.py"))]) {
        bundle.text(format!("stubs/{name}"), *text);
    }
    if let Some(games) = games {
        bundle.text("samples/games.txt", games);
        bundle.script("testing_tool.py", asset!("memory/handout/testing_tool.py"));
        return bundle;
    }
    let mut tests = Vec::new();
    for (number, (known, answer)) in (1..).zip(sample_cases()) {
        bundle.text(format!("samples/{number}.in"), format!("{known}\n"));
        bundle.text(format!("samples/{number}.ans"), format!("{answer}\n"));
        tests.push(SampleTest { name: number.to_string(), ..SampleTest::default() });
    }
    let cpu_seconds = limits.cpu_seconds;
    SampleTool { cpu_seconds, needs_validator: false, is_dialogue: false, tests }
        .add_to(&mut bundle);
    bundle
}
