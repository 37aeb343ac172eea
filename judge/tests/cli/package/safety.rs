//! What a solution and a package's own programs can reach. Each aims only at the test's own decoys.

use super::{CURRENT, Package, SUM, result};
use crate::support::stdout_of;
use std::io::ErrorKind;
use std::net::TcpListener;

/// Defines `fails`, which says whether a function raises an error of the system.
const FAILS: &str = "import os, socket
def fails(attempt):
    try: attempt()
    except OSError: return True
";

#[test]
fn a_solution_can_neither_read_a_test_nor_learn_where_it_is() {
    let package = Package::sum(CURRENT);
    let data = package.path.join("data").display().to_string();
    let source = format!(
        "{FAILS}assert fails(lambda: open('{data}/secret/1.ans')) and fails(lambda: os.listdir('{data}'))
assert 'data' not in os.readlink('/proc/self/fd/0')\n{SUM}"
    );
    assert_eq!(package.result(&source), result("accepted", 100.0));
    package.command("run", "a.py", &source).arg("--no-sandbox").assert().code(1);
}

#[test]
fn a_validator_and_its_build_script_reach_nothing_outside_the_package() {
    let package = Package::sum(CURRENT);
    let (decoy, listener) =
        (package.scratch.file("decoy.txt", "decoy"), TcpListener::bind("127.0.0.1:0").unwrap());
    let (decoy, port) = (decoy.display(), listener.local_addr().unwrap().port());
    package.validator(&format!(
        "{FAILS}attempts = [lambda: open('{decoy}'), lambda: open('{decoy}', 'a'), lambda: open(sys.argv[2], 'a'),
    lambda: socket.create_connection(('127.0.0.1', {port}), 1)]
sys.exit(42 if all([fails(attempt) for attempt in attempts]) else 43)"
    ));
    assert_eq!(package.result(SUM), result("accepted", 100.0));
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    package.command("run", "a.py", SUM).arg("--no-sandbox").assert().code(1);

    package.validator(&format!(
        "import os; os.symlink('{decoy}', sys.argv[3] + 'teammessage.txt'); sys.exit(43)"
    ));
    assert!(!stdout_of(&mut package.command("run", "a.py", SUM), 1).contains("decoy"));
    package.file("output_validator/build", format!("cat '{decoy}'")).refuses("Permission denied");
}

#[test]
fn files_may_be_written_only_where_allowed_and_last_for_one_pass() {
    let source = format!(
        "import os\nassert not os.path.exists('kept')\nos.mkdir('kept'); open('kept/a', 'w').write('x')\n{SUM}"
    );
    assert_eq!(Package::sum(CURRENT).result(&source), result("runtime-error", 0.0));
    let yaml = "problem_format_version: 2025-09\nallow_file_writing: true\nlimits: {time_limit: 2, output: 1}\n";
    let package = Package::sum(yaml);
    assert_eq!(package.result(&source), result("accepted", 100.0));
    for flood in [
        "open('big', 'w').write('x' * 2**21)",
        "for n in range(30): open(str(n), 'w').write('x' * 2**16)",
    ] {
        assert_eq!(
            package.result(&format!("{flood}\n{SUM}")),
            result("output-limit", 0.0),
            "{flood}"
        );
    }
    let outside = package.scratch.path().join("outside");
    let escape =
        format!("{FAILS}assert fails(lambda: open({outside:?}, 'w')) and fails(os.fork)\n{SUM}");
    assert_eq!(package.result(&escape), result("accepted", 100.0));

    package.file("problem.yaml", format!("{yaml}type: multi-pass"));
    package.validator("if given != '0 0': tell('nextpass.in', '0 0')\nsys.exit(42)");
    assert_eq!(package.result(&source), result("accepted", 100.0));
}

#[test]
fn without_landlock_the_validator_reads_the_tests_and_the_solution_does_not() {
    use std::os::unix::fs::PermissionsExt;
    let package = Package::sum(CURRENT);
    let validator = "read got; [ $got = $(cat $2) ] && exit 42; exit 43";
    package.file("output_validator/run", validator);
    let answer = package.path.join("data/secret/1.ans");
    let source = format!(
        "#include <stdio.h>\nint main() {{ int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", a + b); return !!fopen({answer:?}, \"r\"); }}"
    );
    let run = |mode| {
        std::fs::set_permissions(package.scratch.path(), PermissionsExt::from_mode(mode)).unwrap();
        package
            .command("run", "a.c", &source)
            .env("JUDGE_LANDLOCK_ABI", "0")
            .output()
            .unwrap()
            .status
            .code()
    };
    // Only root can confine a program without Landlock, and only if other users cannot read the tests.
    assert_eq!(run(0o700), Some(if rustix::process::geteuid().is_root() { 0 } else { 3 }));
    assert_eq!(run(0o755), Some(3));
}
