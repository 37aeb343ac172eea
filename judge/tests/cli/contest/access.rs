//! Who may do what, and when.

use super::host::{Client, FLAWED, Folder, PERFECT, Reply};
use crate::support::{judge, stdout_of};
use regex_lite::Regex;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq)]
enum When {
    Before,
    Frozen,
    After,
}

#[derive(Clone, Copy)]
pub enum Rule {
    Anybody,
    Members,
    /// Teams only from the start.
    Started,
    /// Teams only while it runs.
    Running,
    Owner,
    Jury,
}

use Rule::*;

/// The route, an address that it serves, a form to post, who may, and the status that they get.
pub type Route =
    (&'static str, &'static str, Option<&'static [(&'static str, &'static str)]>, Rule, u16);

const TEXT: &[(&str, &str)] = &[("text", "Hello")];
const UPLOAD: &[(&str, &str)] = &[("task", "findpairs"), ("language", "py"), ("source", "pass")];

#[rustfmt::skip]
pub const ROUTES: [Route; 45] = [
    ("/", "/", None, Anybody, 200),
    ("/sign-in", "/sign-in", Some(&[("token", "wrong")]), Anybody, 401),
    ("/sign-in", "/sign-in", None, Anybody, 200),
    ("/sign-out", "/sign-out", Some(&[]), Anybody, 303),
    ("/style.css", "/style.css", None, Anybody, 200),
    ("/script.js", "/script.js", None, Anybody, 200),
    ("/replay.js", "/replay.js", None, Anybody, 200),
    ("/scoreboard", "/scoreboard", None, Anybody, 200),
    ("/api/scoreboard", "/api/scoreboard", None, Anybody, 200),
    ("/api/teams", "/api/teams", None, Anybody, 200),
    ("/messages", "/messages", None, Members, 200),
    ("/messages/read", "/messages/read", Some(&[]), Members, 303),
    ("/questions", "/questions", Some(TEXT), Members, 303),
    ("/api/submissions", "/api/submissions", None, Members, 200),
    ("/tasks/{task}", "/tasks/memory", None, Started, 200),
    ("/tasks/{task}/starters/{language}", "/tasks/memory/starters/c", None, Started, 200),
    ("/tasks/{task}/handout.zip", "/tasks/memory/handout.zip", None, Started, 200),
    ("/tasks/{task}/statement.pdf", "/tasks/memory/statement.pdf", None, Started, 404),
    ("/submissions", "/submissions", Some(UPLOAD), Running, 303),
    ("/api/submissions", "/api/submissions", Some(UPLOAD), Running, 202),
    ("/submissions/{id}", "/submissions/1", None, Owner, 200),
    ("/submissions/{id}/files/{index}", "/submissions/1/files/0", None, Owner, 200),
    ("/api/submissions/{id}", "/api/submissions/1", None, Owner, 200),
    ("/jury", "/jury", None, Jury, 200),
    ("/jury/clock", "/jury/clock", Some(&[("action", "dance")]), Jury, 400),
    ("/jury/retry", "/jury/retry", Some(&[]), Jury, 303),
    ("/jury/rejudge", "/jury/rejudge", Some(&[("task", "memory")]), Jury, 303),
    ("/jury/results/{file}", "/jury/results/results.csv", None, Jury, 200),
    ("/jury/scoreboard", "/jury/scoreboard", None, Jury, 200),
    ("/jury/submissions", "/jury/submissions", None, Jury, 200),
    ("/jury/submissions/{id}", "/jury/submissions/1", Some(&[("action", "restore")]), Jury, 303),
    ("/jury/teams", "/jury/teams", None, Jury, 200),
    ("/jury/teams", "/jury/teams", Some(&[("name", "Bees")]), Jury, 400),
    ("/jury/teams/{id}/token", "/jury/teams/3/token", Some(&[]), Jury, 303),
    ("/jury/teams/{id}/slip", "/jury/teams/3/slip", None, Jury, 200),
    ("/jury/teams/{id}", "/jury/teams/3", None, Jury, 200),
    ("/jury/teams/{id}", "/jury/teams/3", Some(&[("name", "Crickets")]), Jury, 303),
    ("/jury/reveal", "/jury/reveal?step=none", None, Jury, 400),
    ("/jury/booklet", "/jury/booklet", None, Jury, 200),
    ("/jury/problems", "/jury/problems", None, Jury, 200),
    ("/jury/problems", "/jury/problems", Some(&[]), Jury, 400),
    ("/jury/problems/preview", "/jury/problems/preview", Some(&[("task", "memory")]), Jury, 409),
    ("/jury/questions/{id}", "/jury/questions/1", Some(TEXT), Jury, 303),
    ("/jury/announcements", "/jury/announcements", Some(TEXT), Jury, 303),
    ("/jury/announcements/{id}", "/jury/announcements/1", Some(TEXT), Jury, 303),
];

fn expected((route, _, _, rule, allowed): Route, who: &str, when: When) -> u16 {
    match (rule, who) {
        (Anybody, "jury") if route == "/" => 303,
        (Anybody, _) | (_, "jury") => allowed,
        (_, "nobody") => 401,
        (Jury, _) => 403,
        (Owner, "other") => 404,
        (Started, _) if when == When::Before => 403,
        (Running, _) if when != When::Frozen => 403,
        _ => allowed,
    }
}

fn try_route(client: &Client, (_, address, form, ..): Route) -> Reply {
    match form {
        Some(UPLOAD) => {
            let fields: Vec<_> = UPLOAD.iter().map(|&(name, value)| (name, None, value)).collect();
            client.try_upload(address, &fields).unwrap()
        }
        Some(form) => client.post(address, form),
        None => client.get(address),
    }
}

#[test]
fn the_table_has_every_route() {
    let source = include_str!("../../../src/contest/web/routes.rs");
    let method = Regex::new(r"\b(get|post|put|patch|delete|any)\(").unwrap();
    let mut routed = BTreeSet::new();
    for route in source.split(".route(").skip(1) {
        let path = route.split('"').nth(1).unwrap();
        routed.extend(method.captures_iter(route).map(|found| (path, found[1].to_owned())));
    }
    let tried =
        ROUTES.map(|route| (route.0, if route.2.is_some() { "post" } else { "get" }.to_owned()));
    assert_eq!(routed, BTreeSet::from(tried));
}

#[test]
fn every_route_answers_each_role_rightly_at_each_time() {
    let folder = Folder::of("name\nAnts\nBees\nCrickets\n");
    let seed = folder.seed();
    let rehearsal = folder.serve();
    let ants = folder.client(&rehearsal, "Ants");
    ants.result(ants.submit(FLAWED));
    drop(rehearsal);
    let served = folder.configure("start = 2999-01-01T10:00:00Z\nlength = '3h'").serve();
    let [owner, other, jury] = folder.clients(&served);
    let by_token = [served.nobody(), other, owner, jury.clone()];
    for (when, actions) in
        [(When::Before, &[][..]), (When::Frozen, &["start", "freeze"]), (When::After, &["end"])]
    {
        actions.iter().for_each(|action| jury.set_clock(action));
        for (index, (who, name)) in
            [("nobody", ""), ("other", "Bees"), ("owner", "Ants"), ("jury", "jury")]
                .into_iter()
                .enumerate()
        {
            let by_cookie = || match name {
                "" => served.nobody().with("cookie", "session=stale"),
                name => served.signed_in(&folder.token(name)),
            };
            let mut browser = by_cookie();
            for route in ROUTES {
                for client in [by_token[index].clone(), browser.with("origin", &served.url)] {
                    let reply = try_route(&client, route);
                    assert_eq!(
                        reply.status,
                        expected(route, who, when),
                        "{} as {who}, {when:?}",
                        route.1
                    );
                    assert!(reply.header("content-security-policy").contains("default-src 'none'"));
                    assert!(!reply.body.contains(&seed), "{} shows the seed", route.1);
                    let has_statement = reply.body.contains("cards lie face down");
                    assert!(
                        !has_statement
                            || who == "jury"
                            || (who != "nobody" && when != When::Before)
                    );
                }
                if route.0 == "/sign-out" {
                    browser.get("/messages").expect(401);
                    browser = by_cookie();
                }
            }
        }
    }
}

#[test]
fn a_team_sees_nothing_of_another() {
    let folder = Folder::new();
    let served = folder.serve();
    let [ants, bees, jury] = folder.clients(&served);
    let id = ants.upload("findpairs", "private.py", "pass").id();
    ants.post("/questions", &[("text", "private question")]).expect(303);
    jury.post("/jury/questions/1", &[("text", "private answer")]).expect(303);
    for path in ["/", "/messages", "/api/submissions"] {
        ants.get(path).says(200, "private");
        assert!(!bees.get(path).body.contains("private"), "{path}");
    }
    let absent = bees.get("/api/submissions/999").expect(404).body;
    assert_eq!(bees.get(&format!("/api/submissions/{id}")).body, absent);
    jury.post("/jury/questions/1", &[("text", "for all"), ("public", "true")]).expect(303);
    bees.get("/").says(200, "Question: private question\nAnswer: for all");
}

#[test]
fn nothing_public_changes_by_a_byte_during_the_freeze() {
    let folder = Folder::new();
    let served = folder.configure("length = '3h'").serve();
    let [ants, bees, jury] = folder.clients(&served);
    let flawed = bees.result(bees.submit(FLAWED))["score"].as_f64().unwrap();
    jury.set_clock("freeze");
    let outsiders_see = || {
        let public = ["/", "/scoreboard", "/api/scoreboard", "/api/teams"]
            .map(|path| served.nobody().get(path));
        let rival = ["/", "/messages", "/scoreboard"].map(|path| bees.get(path));
        let seen = |reply: Reply| (reply.headers.get("etag").cloned(), reply.body);
        (public.map(seen), rival.map(seen))
    };
    let before = outsiders_see();
    let id = ants.submit(PERFECT);
    assert_eq!(outsiders_see(), before);
    assert_eq!(ants.result(id)["score"], 100.0);
    assert_eq!(outsiders_see(), before);
    jury.get("/jury/results/results.csv").says(200, "1,1,Ants,100,");

    let frozen = [("2".to_owned(), flawed), ("1".to_owned(), 0.0)];
    for action in ["extend", "end"] {
        jury.set_clock(action);
        assert_eq!(bees.totals(), frozen, "{action}");
    }
    drop(served);
    let served = folder.serve();
    assert_eq!(served.nobody().totals(), frozen);
    folder.client(&served, "jury").set_clock("unfreeze");
    assert_eq!(served.nobody().totals(), [("1".to_owned(), 100.0), ("2".to_owned(), flawed)]);
}

#[test]
fn feedback_waits_for_the_final_board_unless_the_host_chooses() {
    let folder = Folder::new();
    let served = folder.serve();
    let [ants, _, jury] = folder.clients(&served);
    let id = ants.submit(FLAWED);
    let shown = |client: &Client| {
        let case = client.result(id)["result"]["failure"]["case"].take();
        let page = client.get(&format!("/submissions/{id}")).body;
        let page = page.split("It also fails on the public tests").next().unwrap();
        assert_eq!(page.contains("<dl class=\"facts\">"), case.is_object());
        (case["known"].is_string(), case["reasoning"].is_string())
    };
    assert_eq!((shown(&ants), shown(&jury)), ((false, false), (true, true)));
    jury.set_clock("freeze");
    jury.set_clock("end");
    assert_eq!(shown(&ants), (false, false));
    jury.set_clock("unfreeze");
    assert_eq!(shown(&ants), (true, true));
    drop(served);
    let served = folder.configure("feedback = 'case'").serve();
    assert_eq!(shown(&folder.client(&served, "Ants")), (true, false));
}

#[test]
fn a_reset_ends_the_old_token_and_its_sessions() {
    let folder = Folder::new();
    let served = folder.serve();
    let [ants, _, jury] = folder.clients(&served);
    let browser = served.signed_in(&folder.token("Ants"));
    let token_in = |reply: Reply| {
        let slip = jury.get(reply.expect(303).header("location")).expect(200).body;
        slip.split(['<', '>']).skip_while(|part| *part != "code").nth(1).unwrap().to_owned()
    };
    let token = token_in(jury.post("/jury/teams/1/token", &[]));
    ants.get("/messages").expect(401);
    browser.get("/messages").expect(401);
    let as_typed = format!(" {} ", token.to_uppercase().replace('-', " ").replace('0', "O"));
    served.signed_in(&as_typed).get("/").says(200, "<h1>Ants</h1>");

    jury.post("/jury/teams", &[("name", " ANTS ")]).says(400, "another has that name");
    let token = token_in(jury.post("/jury/teams", &[("name", "Crickets")]));
    served.bearing(&token).get("/").says(200, "<h1>Crickets</h1>");
    served.nobody().get("/scoreboard").says(200, "Crickets");

    let mut reset = judge();
    let token = stdout_of(reset.args(["contest", "reset-token"]).arg(&folder.path).arg("jury"), 0);
    jury.get("/jury").expect(401);
    served.bearing(token.trim()).get("/jury").expect(200);
}
