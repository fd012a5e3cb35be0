//! Headless Chromium, driven by its DevTools protocol over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{env, fs, thread};

use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::installed;

/// It only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(120);
const FLAGS: &str = "--headless --remote-debugging-pipe --window-size=1300,800 --disable-gpu --disable-quic \
                     --no-first-run --disable-background-networking --disable-component-update --disable-sync";

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    session: Option<Value>,
    home: TempDir,
}

impl Browser {
    /// `None` where `chromium` is not on the `PATH`.
    pub fn start() -> Option<Self> {
        let paths = env::var_os("PATH").unwrap_or_default();
        let found =
            env::split_paths(&paths).map(|folder| folder.join("chromium")).find(|path| path.is_file());
        let program = Some(found.unwrap_or(PathBuf::from("chromium"))).filter(|path| installed(path))?;
        let home = TempDir::new().unwrap();
        // Chromium takes its orders on descriptor 3 and answers on 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >"$TMPDIR/log" 2>&1"#, "sh"])
            .arg(program)
            .args(FLAGS.split(' '))
            .arg("--host-resolver-rules=MAP * ~NOTFOUND")
            .arg(format!("--user-data-dir={}", home.path().display()))
            .args(geteuid().is_root().then_some("--no-sandbox"))
            .envs([("TMPDIR", home.path()), ("XDG_CONFIG_HOME", home.path())])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .process_group(0)
            .spawn()
            .unwrap();
        let (answers, (sender, messages)) = (BufReader::new(process.stdout.take().unwrap()), channel());
        thread::spawn(move || {
            let mut parsed = answers.split(0).map_while(|bytes| serde_json::from_slice(&bytes.ok()?).ok());
            parsed.try_for_each(|message| sender.send(message).ok())
        });
        let mut browser = Self { process, messages, events: Vec::new(), session: None, home };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let mut attached =
            browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        browser.session = Some(attached["sessionId"].take());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        Some(browser)
    }

    fn receive(&self) -> Value {
        let log = || fs::read_to_string(self.home.path().join("log")).unwrap_or_default();
        self.messages.recv_timeout(PATIENCE).unwrap_or_else(|error| panic!("{error}: {}", log()))
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.process.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == 1 {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// Loads a file and waits for its script to finish.
    pub fn open(&mut self, path: &Path) -> &mut Self {
        self.call("Page.navigate", json!({"url": format!("file://{}", path.display())}));
        let is_loaded = json!({"expression": "location.protocol + document.readyState"});
        crate::samples::eventually(|| {
            self.call("Runtime.evaluate", is_loaded.clone())["result"]["value"] == "file:complete"
        });
        self
    }

    /// Follows a link within the page.
    pub fn follow(&mut self, fragment: &str) -> &mut Self {
        self.evaluate(&format!(
            "new Promise(done => {{ onhashchange = done; location.hash = '{fragment}' }})"
        ));
        self
    }

    /// Goes back, or with 1 forward.
    pub fn go(&mut self, steps: i32) -> &mut Self {
        self.evaluate(&format!("new Promise(done => {{ onhashchange = done; history.go({steps}) }})"));
        self
    }

    pub fn reload(&mut self) -> &mut Self {
        self.evaluate("window.isOld = true");
        self.call("Page.reload", json!({}));
        let is_loaded = json!({"expression": "!window.isOld && document.readyState == 'complete'"});
        crate::samples::eventually(|| {
            self.call("Runtime.evaluate", is_loaded.clone())["result"]["value"] == true
        });
        self
    }

    pub fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self
    }

    pub fn click(&mut self, selector: &str) -> &mut Self {
        self.evaluate(&format!("document.querySelector({}).click()", json!(selector)));
        self
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        let options = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", options);
        assert!(answer["exceptionDetails"].is_null(), "{answer}");
        answer["result"]["value"].take()
    }

    /// The text of each element that `selector` finds.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})].map(it => it.textContent)", json!(selector));
        serde_json::from_value(self.evaluate(&all)).unwrap()
    }

    /// Presses keys, which are given by name with spaces between. A character is also typed.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            let text = if key.chars().count() == 1 { key } else { "" };
            self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "text": text}));
            self.call("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key}));
        }
        self
    }

    pub fn type_in(&mut self, text: &str) -> &mut Self {
        self.call("Input.insertText", json!({"text": text}));
        self
    }

    /// Exceptions, all that reached the console, and requests for anything but a page or inline data.
    pub fn complaints(&mut self) -> Vec<String> {
        // A frame, so that the events of the last action have been sent.
        self.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))");
        let is_complaint = |event: &&Value| match event["method"].as_str().unwrap_or_default() {
            "Runtime.exceptionThrown" | "Runtime.consoleAPICalled" | "Log.entryAdded" => true,
            "Network.requestWillBeSent" => {
                let url = event["params"]["request"]["url"].as_str().unwrap();
                !url.starts_with("data:") && !url.ends_with("report.html")
            }
            _ => false,
        };
        self.events.iter().filter(is_complaint).map(Value::to_string).collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
        let _ = self.process.wait();
    }
}
