//! `judge contest archive` and `judge export domjudge`.

use super::host::Folder;
use super::set::WRONG;
use super::visits::{check_widths, press, wait_for};
use crate::browser::Browser;
use crate::package::SUM;
use crate::support::{judge, stderr_of};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

fn write(folder: &Folder, command: [&str; 2], name: &str) -> (String, PathBuf) {
    let out = folder.scratch.path().join(name);
    (stderr_of(judge().args(command).arg(&folder.path).arg("--out").arg(&out), 0), out)
}

fn all_text(path: &Path) -> String {
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| all_text(&entry.unwrap().path())).collect();
    }
    let unzipped =
        || std::process::Command::new("unzip").arg("-p").arg(path).output().unwrap().stdout;
    let bytes = if path.extension().is_some_and(|it| it == "zip") {
        unzipped()
    } else {
        fs::read(path).unwrap()
    };
    String::from_utf8_lossy(&bytes).into()
}

fn feed(archive: &Path) -> Vec<Value> {
    all_text(&archive.join("event-feed.ndjson"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn an_archive_is_a_site_and_a_feed_without_tokens() {
    let folder = Folder::of_packages();
    let served = folder.serve();
    let [ants, bees, jury] = folder.clients(&served);
    ants.solve("sum", &format!("{WRONG}  # {}", folder.token("Ants")));
    bees.send_with("sum", "print('only a try')", &[("try", "public")]);
    jury.set_clock("freeze");
    bees.solve("sum", SUM);

    let (said, early) = write(&folder, ["contest", "archive"], "early");
    assert!(said.contains("not over"), "{said}");
    assert!(feed(&early).last().unwrap()["data"]["finalized"].is_null());

    jury.set_clock("end");
    jury.set_clock("unfreeze");
    let (said, archive) = write(&folder, ["contest", "archive"], "archive");
    assert_eq!(said, "");
    let (events, text) = (feed(&archive), all_text(&archive));
    let of = |kind: &str, field: &str| {
        Vec::from_iter(
            events.iter().filter(|it| it["type"] == kind).map(|it| it["data"][field].clone()),
        )
    };
    assert_eq!(of("problems", "label"), ["X", "Y"]);
    assert_eq!(of("teams", "organization_id"), ["North", "South", "North"]);
    assert_eq!(of("submissions", "team_id"), ["1", "2"]);
    assert_eq!(of("judgements", "submission_id"), of("submissions", "id"));
    assert_eq!(of("judgements", "judgement_type_id"), ["WA", "AC"]);
    let state = &events.last().unwrap()["data"];
    assert!(
        ["frozen", "ended", "thawed", "finalized", "end_of_updates"]
            .iter()
            .all(|it| state[it].is_string()),
        "{state}"
    );
    // CLICS requires these keys, also where they are null.
    for event in events.iter().filter(|it| it["type"] == "state") {
        assert!(
            ["started", "ended", "finalized", "end_of_updates"]
                .iter()
                .all(|it| event["data"].get(it).is_some())
        );
    }
    assert!(all_text(&archive.join("scoreboard.json")).contains("\"time\": null"));
    let absent = folder.logins().into_iter().map(|login| login.1).chain([
        folder.seed(),
        "only a try".into(),
        "7000001".into(),
    ]);
    absent.for_each(|secret| assert!(!text.contains(&secret), "{secret}"));

    let browser = Browser::start();
    browser.open_file(&archive.join("index.html"));
    check_widths(&browser);
    browser.click("[name=School] option:last-child");
    assert_eq!(browser.count(".board tbody tr:not([hidden])"), 1);
    press(&browser, "[href^='statements/sum']");
    wait_for(&browser, "Work out the sum");
    press(&browser, "main a");
    press(&browser, "[href='sources/3.html']");
    wait_for(&browser, SUM);
    assert_eq!(browser.complaints(), [""; 0]);
}

#[test]
fn domjudge_gets_the_problems_the_teams_and_new_passwords() {
    let folder = Folder::of_packages();
    let (said, out) = write(&folder, ["export", "domjudge"], "domjudge");
    assert!(said.contains("No start lies ahead"), "{said}");
    let read = |name: &str| all_text(&out.join(name));
    let yaml = |name: &str| serde_saphyr::from_str::<Value>(&read(name)).unwrap();
    let (teams, accounts) = (yaml("teams.json"), yaml("accounts.yaml"));
    assert_eq!([&teams[1]["name"], &teams[1]["organization_id"]], ["Bees", "South"]);
    assert_eq!(accounts[2]["team_id"], teams[1]["id"]);
    assert_eq!(accounts[2]["password"].as_str().unwrap().len(), 29);
    assert_eq!(yaml("contest.yaml")["scoreboard_freeze_duration"], "1:00:00");
    insta::assert_snapshot!(
        ["problems.yaml", "sum/problem.yaml", "sum/.timelimit"].map(read).join("---\n")
    );
    assert_eq!(read("sum/data/secret/00001-1.ans"), "14000003\n");
    assert!(read("sum/problem_statement/problem.html").contains("Work out the sum"));
    assert!(!all_text(&out).contains(&folder.token("Bees")));
}
