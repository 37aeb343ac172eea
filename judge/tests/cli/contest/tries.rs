//! What does not count: tries, practice and a request that is sent again.

use super::host::Folder;
use super::set::WRONG;
use crate::package::SUM;

#[test]
fn a_try_shows_everything_and_costs_nothing() {
    let folder = Folder::of_packages();
    let served = folder.edit("per-task = 200", "per-task = 1").serve();
    let [ants, ..] = folder.clients(&served);
    let page = |answer: &serde_json::Value| ants.get(&format!("/submissions/{}", answer["id"]));
    let before = ants.ranking();

    let on_samples = ants.send_with("sum", WRONG, &[("try", "public")]);
    assert_eq!((&on_samples["verdict"], &on_samples["kind"]), (&"accepted".into(), &"try".into()));
    assert!(on_samples["score"].is_null());
    page(&ants.send_with("sum", "print(1234)", &[("try", "public")])).says(200, "1234");
    let own = [("try", "input"), ("input", "40\r\n2")];
    let echo = ants.send_with(
        "sum",
        "import sys\nprint(sys.stdin.buffer.read())\nprint(6 * 7, file=sys.stderr)",
        &own,
    );
    assert_eq!(
        echo["result"]["printed"],
        serde_json::json!({ "output": "b'40\\n2\\n'\n", "stderr": "42\n" })
    );
    assert!(!page(&echo).says(200, ">ran<").body.contains("accepted"));
    page(&ants.send_with("sum", "print(1 // 0)", &own)).says(200, "ZeroDivisionError");
    assert_eq!(ants.ranking(), before);

    page(&ants.solve("sum", WRONG)).says(200, "are withheld");
    ants.upload("sum", "a.py", SUM).says(403, "You have used your 1 submission");
    assert_eq!(ants.send_with("sum", SUM, &[("try", "public")])["verdict"], "accepted");
}

#[test]
fn a_typo_in_a_built_in_task_is_shown_on_the_public_tests() {
    let folder = Folder::new();
    let served = folder.serve();
    let [ants, ..] = folder.clients(&served);
    for task in ["memory", "findpairs"] {
        let answer = ants.solve(task, "prnt(input())");
        assert!(answer["public_result"].to_string().contains("NameError"), "{answer}");
        ants.get(&format!("/submissions/{}", answer["id"]))
            .says(200, "NameError")
            .says(200, "is withheld until");
    }
}

#[test]
fn a_submission_that_is_sent_again_counts_once_even_after_the_end() {
    let folder = Folder::of_packages();
    let served = folder.serve();
    let [ants, bees, jury] = folder.clients(&served);
    let key = [("key", "k")];
    let first = ants.send_with("sum", WRONG, &key);
    assert_ne!(ants.send_with("sum", SUM, &key)["id"], first["id"]);
    assert_ne!(bees.send_with("sum", WRONG, &key)["id"], first["id"]);
    jury.set_clock("end");
    assert_eq!(ants.send_with("sum", WRONG, &key)["id"], first["id"]);
}

#[test]
fn a_practice_site_has_no_board_and_no_quota() {
    let folder = Folder::of_packages();
    let served = folder
        .edit("# practice-site", "practice-site")
        .edit("per-task = 200", "per-task = 1")
        .serve();
    let [ants, _, jury] = folder.clients(&served);
    ants.solve("sum", WRONG);
    ants.solve("sum", SUM);
    jury.set_clock("end");
    assert_eq!(ants.solve("sum", SUM)["kind"], "practice");
    for path in ["/scoreboard", "/api/scoreboard", "/api/teams"] {
        ants.get(path).says(403, "no public scoreboard");
    }
    jury.get("/jury/scoreboard").says(200, "2 tries");
}
