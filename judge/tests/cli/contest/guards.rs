//! Limits, forged requests, and text that must stay text.

use super::host::{Client, Field, Folder, PERFECT};
use crate::support::checkout;
use std::fs;

#[test]
fn a_cookie_works_only_from_the_contests_own_pages() {
    let folder = Folder::new();
    let served = folder.serve();
    let token = folder.token("jury");
    let jury = served.signed_in(&token);
    let announce =
        |client: Client| client.post("/jury/announcements", &[("text", "forged")]).status;
    assert_eq!(announce(jury.clone()), 403);
    for origin in ["null", "http://elsewhere.example", "http://127.0.0.1:1"] {
        assert_eq!(announce(jury.with("origin", origin)), 403, "{origin}");
        served.nobody().with("origin", origin).post("/sign-in", &[("token", &token)]).expect(403);
    }
    for site in ["cross-site", "same-site"] {
        assert_eq!(announce(jury.with("sec-fetch-site", site)), 403, "{site}");
    }
    assert!(!jury.get("/messages").body.contains("forged"));
    assert_eq!(announce(jury.with("origin", &served.url)), 303);

    let cookie = |client: Client| {
        client.post("/sign-in", &[("token", &token)]).header("set-cookie").to_owned()
    };
    let plain = cookie(served.nobody());
    assert!(plain.contains("HttpOnly") && plain.contains("SameSite=Lax"), "{plain}");
    assert!(!plain.contains("Secure") && !plain.contains(&token), "{plain}");
    let proxied = served
        .nobody()
        .with("origin", "https://contest.example")
        .with("sec-fetch-site", "same-origin");
    assert!(cookie(proxied).contains("Secure"));
}

#[test]
fn one_guesser_or_flooder_does_not_lock_out_the_room() {
    let folder = Folder::new();
    let served = folder.configure("submissions-per-minute = 3\nsubmissions-per-task = 2").serve();
    let [ants, bees, _] = folder.clients(&served);
    let guesses: Vec<u16> =
        (0..32).map(|_| served.bearing("guess").get("/api/submissions").status).collect();
    assert_eq!(guesses, [vec![401; 30], vec![429; 2]].concat());
    served.nobody().post("/sign-in", &[("token", "guess")]).expect(429);
    served.signed_in(&folder.token("Bees")).get("/messages").expect(200);

    let submit = |client: &Client| client.upload("findpairs", "a.py", "pass");
    submit(&ants).id();
    submit(&ants).id();
    submit(&ants).says(403, "used your 2 submissions for findpairs");
    let refused = submit(&ants).says(429, "3 submissions a minute");
    assert!((1..=61).contains(&refused.header("retry-after").parse::<u32>().unwrap()));
    submit(&bees).id();

    let asked: Vec<u16> =
        (0..11).map(|_| ants.post("/questions", &[("text", "Why?")]).status).collect();
    assert_eq!(asked, [vec![303; 10], vec![429]].concat());
    bees.post("/questions", &[("text", &"?".repeat(2001))]).says(400, "2,000 characters");
}

#[test]
fn a_bad_upload_is_refused_with_its_cause_and_is_not_stored() {
    let folder = Folder::new();
    let served = folder.configure("tasks = ['findpairs']\nsubmission-kib = 1").serve();
    let ants = folder.client(&served, "Ants");
    let (task, file): (Field, Field) =
        (("task", None, "findpairs"), ("file", Some("a.py"), "pass"));
    let (just_over, far_over) = ("#".repeat(1025), "#".repeat(8 << 20));
    let cases: [(&[Field], u16, &str); 13] = [
        (&[file], 400, "Choose a task: findpairs"),
        (&[("task", None, "memory"), file], 400, "Choose a task: findpairs"),
        (&[task], 400, "Choose a file"),
        (&[task, ("file", Some("a.py"), "")], 400, "is empty"),
        (&[task, ("file", Some("notes.docx"), "words")], 400, "notes.docx"),
        (&[task, ("file", Some("program"), "#!/bin/true\n")], 400, "source code"),
        (&[task, ("file", Some(".."), "pass")], 400, "cannot be a file's name"),
        (&[task, ("source", None, "pass")], 400, "Choose the language"),
        (&[task, file, ("source", None, "pass")], 400, "not both"),
        (&[task, file, file], 400, "Two files are called"),
        (&[vec![task], vec![file; 21]].concat(), 400, "at most 20 files"),
        (&[task, ("file", Some("a.py"), &just_over)], 413, "at most 1 KiB"),
        (&[task, ("file", Some("a.py"), &far_over)], 413, "at most 1 KiB"),
    ];
    for (fields, status, cause) in cases {
        let reply = ants.try_upload("/api/submissions", fields).unwrap().says(status, cause);
        assert!(reply.json()["error"].is_string());
    }
    ants.post("/api/submissions", &[("task", "findpairs")]).says(400, "multipart");
    assert_eq!(ants.get("/api/submissions").body, "[]");
    let id = ants.upload(" FindPairs ", "../up/a.py", &just_over[1..]).id();
    assert_eq!(ants.submission(id)["file"], "a.py");
}

#[test]
fn what_a_team_types_or_prints_is_shown_as_text() {
    const MARKUP: &str = "<img src=x>";
    let name = format!("={MARKUP}");
    let folder = Folder::of(&format!("name\n{name}\n"));
    let served = folder.configure(&format!("title = '{MARKUP}'\nfeedback = 'full'")).serve();
    let (team, jury) =
        (folder.client(&served, &format!("'{name}")), folder.client(&served, "jury"));
    team.result(team.submit(PERFECT));
    let source =
        format!("import sys\nprint('{MARKUP}\\x1b[2J', file=sys.stderr)\nprint('{MARKUP}')\n");
    let id = team.upload("memory", &format!("{MARKUP}.py"), &source).id();
    assert_eq!(team.result(id)["verdict"], "protocol-error");
    team.post("/questions", &[("text", MARKUP)]).expect(303);
    jury.post("/jury/questions/1", &[("text", MARKUP), ("public", "true")]).expect(303);

    let own = ["/", "/scoreboard", "/messages", "/submissions/2"].map(|path| team.get(path));
    let jurys = ["/messages", "/jury/submissions", "/jury/teams", "/jury/results/results.html"]
        .map(|path| jury.get(path));
    let pages = own.into_iter().chain(jurys).map(|reply| reply.expect(200).body);
    for page in pages.chain([fs::read_to_string(folder.path.join("logins.html")).unwrap()]) {
        assert!(
            page.contains("img src=x") && !page.contains(MARKUP) && !page.contains('\x1b'),
            "{page}"
        );
    }
    jury.get("/jury/results/results.csv").says(200, &format!(",'{name},"));
    let download = team.get("/submissions/2/files/0");
    assert!(download.header("content-disposition").starts_with("attachment; filename=\"%3Cimg"));
    assert_eq!(
        (download.header("content-type"), &download.body),
        ("text/plain; charset=utf-8", &source)
    );
}

#[test]
fn neither_a_solution_nor_its_compiler_can_read_the_folder() {
    let folder = Folder::new();
    let served = folder.serve();
    let [ants, _, jury] = folder.clients(&served);
    let prying = format!(
        "import os\nfor name in ['', 'contest.toml', 'contest.db', 'logins.csv']:\n    \
         try: os.open('{}/' + name, os.O_RDONLY)\n    except PermissionError: pass\n    else: exit(7)\n{}",
        folder.path.display(),
        fs::read_to_string(checkout(PERFECT)).unwrap()
    );
    assert_eq!(ants.result(ants.upload("findpairs", "a.py", &prying).id())["score"], 100.0);
    let including =
        format!("#include \"{}/contest.toml\"\nint main() {{}}\n", folder.path.display());
    let result = jury.result(ants.upload("memory", "a.c", &including).id()).to_string();
    assert!(result.contains("Permission denied") && !result.contains(&folder.seed()), "{result}");
}

#[test]
fn an_unchanged_board_is_not_sent_again() {
    let folder = Folder::new();
    let served = folder.serve();
    let watcher =
        served.nobody().with("if-none-match", served.nobody().get("/scoreboard").header("etag"));
    assert_eq!(watcher.get("/scoreboard").expect(304).body, "");
    let ants = folder.client(&served, "Ants");
    ants.submit(PERFECT);
    watcher.get("/scoreboard").expect(200);
}
