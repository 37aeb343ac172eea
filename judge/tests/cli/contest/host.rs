//! A contest on a loopback port of its own, and the people who use it.

use crate::support::{Scratch, checkout, judge, process, stderr_of};
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};
use std::thread;
use std::time::{Duration, Instant};
use ureq::http::{HeaderMap, Request};

/// Only a broken server takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
const BOUNDARY: &str = "boundary-of-the-test";

pub const PERFECT: &str = "solutions/findpairs/accepted/formula.py";
pub const FLAWED: &str = "solutions/findpairs/wrong-answer/misses_last_pair.py";

/// A contest's folder, with the teams Ants and Bees.
pub struct Folder {
    pub scratch: Scratch,
    pub path: PathBuf,
}

impl Folder {
    pub fn new() -> Folder {
        Folder::of("name\nAnts\nBees\n")
    }

    pub fn of(teams: &str) -> Folder {
        let scratch = Scratch::new();
        let (path, teams) = (scratch.path().join("contest"), scratch.file("teams.csv", teams));
        judge().args(["contest", "new"]).arg(&path).arg("--teams").arg(teams).assert().success();
        Folder { scratch, path }
    }

    /// Replaces `contest.toml`. The database keeps the seed.
    pub fn configure(&self, toml: &str) -> &Folder {
        fs::write(self.path.join("contest.toml"), toml).unwrap();
        self
    }

    pub fn seed(&self) -> String {
        self.database().query_one("SELECT seed FROM contest", [], |row| row.get(0)).unwrap()
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path.join("contest.db")).unwrap()
    }

    pub fn logins(&self) -> Vec<(String, String)> {
        let mut reader = csv::Reader::from_path(self.path.join("logins.csv")).unwrap();
        assert_eq!(reader.headers().unwrap(), vec!["name", "token"]);
        reader.deserialize().map(Result::unwrap).collect()
    }

    pub fn token(&self, name: &str) -> String {
        self.logins().into_iter().find(|login| login.0 == name).unwrap().1
    }

    /// Runs `judge contest results`, and gives its standard error and the folder that it wrote.
    pub fn export(&self) -> (String, PathBuf) {
        let (mut command, out) = (judge(), self.scratch.path().join("results"));
        command.args(["contest", "results"]).arg(&self.path).arg("--out").arg(&out);
        (stderr_of(&mut command, 0), out)
    }

    /// Runs `judge contest backup`, and gives the copy.
    pub fn back_up(&self) -> PathBuf {
        let (mut command, copy) = (judge(), self.scratch.path().join("copy"));
        command.args(["contest", "backup"]).arg(&self.path).arg("--out").arg(&copy);
        command.assert().success();
        copy
    }

    pub fn serve(&self) -> Served {
        Served::start(&self.path, &[])
    }

    pub fn client(&self, served: &Served, name: &str) -> Client {
        served.bearing(&self.token(name))
    }

    /// Ants, Bees and the jury.
    pub fn clients(&self, served: &Served) -> [Client; 3] {
        ["Ants", "Bees", "jury"].map(|name| self.client(served, name))
    }
}

/// A server. Dropping it is `kill -9`.
pub struct Served {
    pub url: String,
    pub child: Child,
    _output: BufReader<ChildStdout>,
}

impl Served {
    pub fn start(folder: &Path, options: &[&str]) -> Served {
        let mut command = process();
        command.arg("serve").arg(folder).args(options);
        if !options.contains(&"--listen") {
            command.args(["--listen", "127.0.0.1:0"]);
        }
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).unwrap();
        let mut served = Served { url: String::new(), child, _output: output };
        served.url = line.trim().strip_prefix("Serving at ").expect("it did not start").to_owned();
        served
    }

    pub fn nobody(&self) -> Client {
        Client { url: self.url.clone(), headers: Vec::new() }
    }

    pub fn bearing(&self, token: &str) -> Client {
        self.nobody().with("authorization", &format!("Bearer {token}"))
    }

    /// A client with a session's cookie, which says nothing of where its requests come from.
    pub fn signed_in(&self, token: &str) -> Client {
        let reply = self.nobody().post("/sign-in", &[("token", token)]).expect(303);
        self.nobody().with("cookie", reply.header("set-cookie").split(';').next().unwrap())
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[derive(Clone)]
pub struct Client {
    url: String,
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

/// A field's name, its file's name if it is a file, and its content.
pub type Field<'a> = (&'a str, Option<&'a str>, &'a str);

impl Client {
    pub fn with(&self, name: &'static str, value: &str) -> Client {
        let mut client = self.clone();
        client.headers.push((name, value.to_owned()));
        client
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "").unwrap()
    }

    pub fn post(&self, path: &str, form: &[(&str, &str)]) -> Reply {
        let encode =
            |text| percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC);
        let pairs: Vec<_> =
            form.iter().map(|(name, value)| format!("{name}={}", encode(value))).collect();
        self.with("content-type", "application/x-www-form-urlencoded")
            .send("POST", path, &pairs.join("&"))
            .unwrap()
    }

    pub fn try_upload(&self, path: &str, fields: &[Field]) -> Result<Reply, ureq::Error> {
        let part = |&(name, file, content): &Field| {
            let file = file.map(|file| format!("; filename=\"{file}\"")).unwrap_or_default();
            format!(
                "--{BOUNDARY}\r\nContent-Disposition: form-data; name=\"{name}\"{file}\r\n\r\n{content}\r\n"
            )
        };
        let body = format!("{}--{BOUNDARY}--\r\n", fields.iter().map(part).collect::<String>());
        self.with("content-type", &format!("multipart/form-data; boundary={BOUNDARY}"))
            .send("POST", path, &body)
    }

    pub fn upload(&self, task: &str, name: &str, source: &str) -> Reply {
        self.try_upload("/api/submissions", &[("task", None, task), ("file", Some(name), source)])
            .unwrap()
    }

    /// Submits a sample from the checkout to the task that it is filed under.
    pub fn submit(&self, sample: &str) -> i64 {
        let parts: Vec<&str> = sample.split('/').collect();
        self.upload(parts[1], parts[3], &fs::read_to_string(checkout(sample)).unwrap()).id()
    }

    pub fn submission(&self, id: i64) -> Value {
        self.get(&format!("/api/submissions/{id}")).expect(200).json()
    }

    /// Waits for the result.
    pub fn result(&self, id: i64) -> Value {
        eventually(|| Some(self.submission(id)).filter(|answer| answer["status"] == "done"))
    }

    /// Each row's team id and total on the public board.
    pub fn totals(&self) -> Vec<(String, f64)> {
        let board = self.get("/api/scoreboard").expect(200).json();
        let total = |row: &Value| {
            (row["team_id"].as_str().unwrap().to_owned(), row["score"]["score"].as_f64().unwrap())
        };
        board["rows"].as_array().unwrap().iter().map(total).collect()
    }

    /// When the contest `started`, was `frozen`, `ended` and was `thawed`.
    pub fn clock(&self) -> Value {
        self.get("/api/scoreboard").expect(200).json()["state"].take()
    }

    pub fn set_clock(&self, action: &str) {
        self.post("/jury/clock", &[("action", action), ("minutes", "30")]).expect(303);
    }

    fn send(&self, method: &str, path: &str, body: &str) -> Result<Reply, ureq::Error> {
        let config = ureq::config::Config::builder().http_status_as_error(false).max_redirects(0);
        let agent = config.proxy(None).timeout_global(Some(PATIENCE)).build().new_agent();
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let response = match method {
            "GET" => agent.run(request.body(())?),
            _ => agent.run(request.body(body)?),
        };
        let (head, mut body) = response?.into_parts();
        Ok(Reply {
            status: head.status.as_u16(),
            headers: head.headers,
            body: String::from_utf8_lossy(&body.read_to_vec()?).into(),
        })
    }
}

impl Reply {
    #[track_caller]
    pub fn expect(self, status: u16) -> Reply {
        assert_eq!(self.status, status, "{}", self.body);
        self
    }

    #[track_caller]
    pub fn says(self, status: u16, words: &str) -> Reply {
        assert!(self.body.contains(words), "no `{words}` in {}", self.body);
        self.expect(status)
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    /// Of a submission that must have been acknowledged.
    #[track_caller]
    pub fn id(self) -> i64 {
        self.expect(202).json()["id"].as_i64().unwrap()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }
}

#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(50));
    }
}
