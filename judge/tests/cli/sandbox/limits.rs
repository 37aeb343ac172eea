//! Limits on solutions and compilers. Every program here ends by itself within seconds.

use crate::support::*;
use serde_json::Value;

/// A language whose source is a shell script that runs as the compiler.
pub const SCRIPTED_COMPILER: &str = "
[languages.scripted]
name = 'Scripted'
extensions = ['scripted']
tool = 'sh'
compile = [['{tool}', '{main}']]
run = ['./program']
";

fn result(name: &str, source: &str, guards_off: &str) -> Value {
    let scratch = Scratch::new();
    let config = scratch.file(
        "judge.toml",
        format!("time-limit = 0.1\nmemory-limit = 32\ncompile-time-limit = 1\n{SCRIPTED_COMPILER}"),
    );
    let mut command = judge();
    command
        .args(["run", "--format", "json", "--task", "memory", "--game", "shuffle-1-0", "--config"])
        .arg(config);
    command
        .arg(scratch.file(name, source))
        .env("JUDGE_GUARDS_OFF", guards_off)
        .env("XDG_CACHE_HOME", scratch.path());
    json_of(&mut command)["results"][0].take()
}

#[test]
fn a_solution_is_stopped_at_each_limit_and_not_only_judged_afterwards() {
    let excesses = [
        ("while time.process_time() < 0.6: pass", "time-limit"),
        ("kept = b'x' * (60 << 20); time.sleep(1)", "memory-limit"),
        (
            "for _ in range(200): _thread.start_new_thread(time.sleep, (2,))\ntime.sleep(1)",
            "memory-limit",
        ),
        ("time.sleep(4)", "idle"),
    ];
    for (excess, verdict) in excesses {
        let source = format!("import _thread, sys, time\n{excess}\nsys.exit('outlasted')");
        let (watched, unwatched) =
            (result("bot.py", &source, ""), result("bot.py", &source, "watch"));
        assert!(
            watched["verdict"] == verdict && !watched.to_string().contains("outlasted"),
            "{excess}: {watched:#}"
        );
        assert!(unwatched.to_string().contains("outlasted"), "{excess}: {unwatched:#}");
    }
}

#[test]
fn a_compiler_and_its_children_are_stopped_at_each_limit() {
    let excesses = [
        "timeout --foreground 60 awk 'BEGIN { for (i = 0; i < 2e8; i++); }' & wait",
        "sleep 8",
        "head -c 300000000 /dev/zero | tr '\\0' x | fold; sleep 1",
    ];
    for excess in excesses {
        let watched = result("bot.scripted", &format!("{excess}\necho outlasted; exit 1"), "");
        assert!(
            watched["verdict"] == "compile-error" && !watched.to_string().contains("outlasted"),
            "{excess}: {watched:#}"
        );
        assert!(watched.to_string().len() < 100_000);
    }
    assert!(
        result("bot.scripted", "sleep 4; echo outlasted; exit 1", "watch")
            .to_string()
            .contains("outlasted")
    );
}

#[test]
fn a_compiler_cannot_write_a_huge_file() {
    let source = "dd if=/dev/null of=sparse bs=1M seek=300 && echo outlasted; exit 1";
    assert!(!result("bot.scripted", source, "").to_string().contains("outlasted"));
    assert!(result("bot.scripted", source, "rlimits").to_string().contains("outlasted"));
}

#[test]
fn endless_and_huge_real_compiles_are_compile_errors() {
    let doubling: String =
        (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    let sources = [
        "#include \"/dev/zero\"\n".to_owned(),
        format!("#define M0 1,\n{doubling}int numbers[] = {{M39}};\n"),
    ];
    for source in sources {
        assert_eq!(result("bot.c", &source, "")["verdict"], "compile-error", "{source}");
    }
}

#[test]
fn a_link_in_a_compilers_output_is_not_followed() {
    let scratch = Scratch::new();
    let secret = scratch.file("secret", "#!/bin/sh\necho the_secret_was_read\n");
    let config = scratch.file("judge.toml", SCRIPTED_COMPILER);
    let solution = scratch.file("bot.scripted", format!("ln -s {secret:?} program"));
    let output = judge()
        .arg("run")
        .arg(solution)
        .arg("--config")
        .arg(config)
        .assert()
        .failure()
        .get_output()
        .clone();
    assert!(!format!("{output:?}").contains("the_secret_was_read"));
}
