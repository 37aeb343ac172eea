//! A headless Chromium for tests of pages. Each call waits for its answer, and panics on failure.

use base64::prelude::{BASE64_STANDARD, Engine};
use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use tokio::runtime::Runtime;

/// Only a broken page waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const FLAGS: [&str; 10] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

pub struct Browser {
    client: Client,
    runtime: Runtime,
    driver: Driver,
}

/// A chromedriver on a loopback port of its own choice.
struct Driver {
    process: Child,
    url: String,
    scratch: TempDir,
}

impl Driver {
    fn start() -> Driver {
        let scratch = tempfile::tempdir().unwrap();
        let mut command = Command::new("chromedriver");
        command.arg("--port=0").env("TMPDIR", scratch.path()).stdout(Stdio::piped());
        let mut process = command.spawn().expect("the page tests need chromium and chromedriver");
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let port = (&mut output).lines().map_while(Result::ok).find_map(|line| {
            Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        let url = format!("http://127.0.0.1:{}", port.expect("chromedriver named no port"));
        Driver { process, url, scratch }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Browser {
    pub fn start() -> Browser {
        let driver = Driver::start();
        let mut flags = FLAGS.map(String::from).to_vec();
        flags.push(format!("--user-data-dir={}/profile", driver.scratch.path().display()));
        if rustix::process::geteuid().is_root() {
            flags.push("--no-sandbox".to_owned());
        }
        let capabilities = json!({
            "goog:chromeOptions": { "args": flags },
            "goog:loggingPrefs": { "browser": "WARNING" },
        });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(serde_json::from_value(capabilities).unwrap());
        let client = runtime.block_on(builder.connect(&driver.url)).unwrap();
        let browser = Browser { client, runtime, driver };
        browser.resize(1200, 900);
        browser
    }

    pub fn open(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
    }

    pub fn open_file(&self, path: &Path) {
        const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/');
        self.open(&format!(
            "file://{}",
            percent_encode(path.as_os_str().as_encoded_bytes(), RESERVED)
        ));
    }

    /// Sets the viewport, in CSS pixels. A phone is about 375 by 740.
    pub fn resize(&self, width: u32, height: u32) {
        let params =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", params);
    }

    /// Lays pages out as for `print` or for the `screen`.
    pub fn use_medium(&self, medium: &str) {
        self.devtools("Emulation.setEmulatedMedia", json!({ "media": medium }));
    }

    /// For the pages opened from now on. [`Browser::eval`] still works.
    pub fn turn_scripts_off(&self) {
        self.devtools("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    }

    pub fn back(&self) {
        self.runtime.block_on(self.client.back()).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    /// How many matches can be seen.
    pub fn count_visible(&self, selector: &str) -> usize {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        let count = self.eval(&format!("{all}.filter((one) => one.checkVisibility()).length"));
        count.as_u64().unwrap() as usize
    }

    pub fn click(&self, selector: &str) {
        self.runtime.block_on(self.find(selector).click()).unwrap();
    }

    /// Types into a field. A file input takes a path.
    pub fn type_into(&self, selector: &str, text: &str) {
        self.runtime.block_on(self.find(selector).send_keys(text)).unwrap();
    }

    /// Presses a character or a [`fantoccini::key::Key`] wherever the focus is.
    pub fn press(&self, key: impl Into<char>) {
        let value = key.into();
        let keys = KeyActions::new("keyboard".to_owned());
        let stroke = keys.then(KeyAction::Down { value }).then(KeyAction::Up { value });
        self.runtime.block_on(self.client.perform_actions(stroke)).unwrap();
    }

    /// The visible text of the first match.
    pub fn text(&self, selector: &str) -> String {
        self.runtime.block_on(self.find(selector).text()).unwrap()
    }

    pub fn count(&self, selector: &str) -> usize {
        self.runtime.block_on(self.client.find_all(Locator::Css(selector))).unwrap().len()
    }

    /// The value of a JavaScript expression.
    pub fn eval(&self, expression: &str) -> Value {
        self.runtime.block_on(self.client.execute(&format!("return {expression}"), vec![])).unwrap()
    }

    /// Waits for a JavaScript expression to become truthy.
    pub fn wait_until(&self, condition: &str) {
        let deadline = Instant::now() + PATIENCE;
        while self.eval(&format!("Boolean({condition})")) != true {
            assert!(Instant::now() < deadline, "never true: {condition}\n{}", self.text("body"));
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// Whether the page needs no sideways scrolling.
    pub fn fits_width(&self) -> bool {
        self.eval("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
            == true
    }

    /// How many sheets the page takes on paper.
    pub fn printed_pages(&self) -> usize {
        let printed = self.devtools("Page.printToPDF", json!({}));
        let pdf = BASE64_STANDARD.decode(printed["data"].as_str().unwrap()).unwrap();
        String::from_utf8_lossy(&pdf).matches("/Type /Page\n").count()
    }

    /// Script errors, failed requests and breaches of the page's policy since the last call.
    pub fn complaints(&self) -> Vec<String> {
        let entries = self.ask_driver("se/log", json!({ "type": "browser" }));
        entries.as_array().unwrap().iter().map(|entry| entry["message"].to_string()).collect()
    }

    /// Waits for the first match to appear.
    fn find(&self, selector: &str) -> Element {
        let search = self.client.wait().at_most(PATIENCE).for_element(Locator::Css(selector));
        self.runtime.block_on(search).unwrap_or_else(|error| panic!("{selector}: {error}"))
    }

    fn devtools(&self, command: &str, params: Value) -> Value {
        self.ask_driver("goog/cdp/execute", json!({ "cmd": command, "params": params }))
    }

    /// For the commands that are chromedriver's own.
    fn ask_driver(&self, command: &str, body: Value) -> Value {
        let session = self.runtime.block_on(self.client.session_id()).unwrap().unwrap();
        let url = format!("{}/session/{session}/{command}", self.driver.url);
        let mut response = ureq::post(url).config().proxy(None).build().send_json(body).unwrap();
        response.body_mut().read_json::<Value>().unwrap()["value"].take()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.client.clone().close());
    }
}
