//! Seeded contests in which nothing frozen or secret may show on any route.

use super::access::ROUTES;
use super::host::{Client, Folder};
use super::set::{SECRETS, WRONG};
use crate::package::SUM;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

/// Each passes the sample, and passes on what it reads after that.
const SOURCES: [&str; 5] = [
    SUM,
    WRONG,
    "line = input()\nprint(3 if line == '1 2' else line)",
    "line = input()\nassert line == '1 2', line\nprint(3)",
    "import sys\nline = input()\nprint(line, file=sys.stderr)\nprint(3)",
];
const TRIES: [&[(&str, &str)]; 2] = [&[("try", "public")], &[("try", "input"), ("input", "5 6")]];
const ROUNDS: usize = 3;

/// Every page, with `id` as the submission.
fn everything(client: &Client, id: &Value) -> Vec<String> {
    let pages = ROUTES.iter().filter(|route| route.2.is_none());
    let paths = pages.map(|route| {
        route.1.replace("memory", "sum").replace("submissions/1", &format!("submissions/{id}"))
    });
    let seen = |path: String| match (client.get(&path), &*path) {
        // Its own times say when it was written.
        (reply, "/api/scoreboard") => reply.json()["rows"].to_string(),
        (reply, _) => {
            format!("{path} {} {:?} {}", reply.status, reply.headers.get("etag"), reply.body)
        }
    };
    paths.map(seen).collect()
}

fn nothing_leaks(ranking: &str, seed: u64) {
    let folder = Folder::of_packages();
    let served = folder.edit("ranking = \"icpc\"", &format!("ranking = '{ranking}'")).serve();
    let [ants, bees, jury] = folder.clients(&served);
    let mut chance = ChaCha8Rng::seed_from_u64(seed);
    let mut any = |count: usize| chance.next_u32() as usize % count;
    let hidden =
        [SECRETS[0], SECRETS[1], &folder.seed(), folder.path.to_str().unwrap()].map(String::from);
    let check = |answer: &Value| {
        let own = everything(&ants, &answer["id"]);
        assert!(own.iter().any(|page| page.contains("Submission ")));
        for page in own {
            assert!(!hidden.iter().any(|secret| page.contains(secret)), "{page}");
        }
    };
    let outsiders_see =
        || [served.nobody(), bees.clone()].map(|client| everything(&client, &1.into()));
    for source in &SOURCES[1..] {
        let answer = ants.solve("sum", source);
        check(&answer);
        assert!(jury.get(&format!("/submissions/{}", answer["id"])).body.contains(SECRETS[1]));
    }
    jury.set_clock("freeze");
    for _ in 0..ROUNDS {
        let before = outsiders_see();
        check(&ants.send_with("sum", SOURCES[any(SOURCES.len())], TRIES[any(2)]));
        assert_eq!(outsiders_see(), before, "a try shows");

        // Two worlds that differ only in whether a submission is right.
        let right = ants.solve("sum", SUM);
        let if_right = outsiders_see();
        jury.post(&format!("/jury/submissions/{}", right["id"]), &[("action", "set-aside")])
            .expect(303);
        check(&ants.solve("sum", SOURCES[any(SOURCES.len())]));
        assert_eq!(outsiders_see(), if_right, "a result shows");
        assert_eq!(if_right == before, ranking == "points", "only ICPC rules show what is pending");
    }
    jury.set_clock("end");
    jury.set_clock("open-practice");
    let before = outsiders_see();
    check(&ants.solve("sum", SOURCES[2]));
    assert_eq!(outsiders_see(), before, "practice shows");
}

#[test]
fn by_icpc_rules() {
    nothing_leaks("icpc", 1);
}

#[test]
fn by_points() {
    nothing_leaks("points", 2);
}
