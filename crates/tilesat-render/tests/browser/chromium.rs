//! Drives a headless Chromium by its DevTools protocol, over pipes, so that the tests open no socket.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --disable-dev-shm-usage --window-size=1280,800";
/// The protocol uses descriptors 3 and 4. Chromium's sandbox cannot start as root.
const LAUNCH: &str =
    r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox; exec "$@" 3<&0 4>&1 </dev/null >&2"#;

/// The browser that `CHROMIUM` names, or one on the path.
pub fn find() -> Option<PathBuf> {
    let usual = || {
        ["chromium", "chromium-browser", "google-chrome"]
            .iter()
            .find_map(|name| which::which(name).ok())
    };
    std::env::var_os("CHROMIUM")
        .map(PathBuf::from)
        .or_else(usual)
        .filter(|_| cfg!(unix))
}

/// A browser with one tab.
pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    calls: u64,
    session: Option<Value>,
    folder: TempDir,
}

impl Browser {
    pub fn start(program: &Path) -> Self {
        let folder = TempDir::new().unwrap();
        let mut child = Command::new("sh")
            .args(["-c", LAUNCH, "sh"])
            .arg(program)
            .args(FLAGS.split_whitespace())
            .arg("--host-resolver-rules=MAP * ~NOTFOUND")
            .arg(format!(
                "--user-data-dir={}",
                folder.path().join("profile").display()
            ))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(fs::File::create(folder.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let replies = BufReader::new(child.stdout.take().unwrap())
            .split(0)
            .map_while(Result::ok);
        std::thread::spawn(move || {
            replies
                .map(|text| serde_json::from_slice(&text).unwrap())
                .try_for_each(|m| sender.send(m).ok())
        });
        let mut browser = Self {
            child,
            messages,
            events: Vec::new(),
            calls: 0,
            session: None,
            folder,
        };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser.call(
            "Target.attachToTarget",
            json!({"targetId": tab["targetId"], "flatten": true}),
        );
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    /// Shows a page from a file, to a reader with these media features.
    pub fn open(&mut self, html: &str, features: &[(&str, &str)]) {
        let features: Value = features
            .iter()
            .map(|(name, value)| json!({"name": name, "value": value}))
            .collect();
        self.call("Emulation.setEmulatedMedia", json!({"features": features}));
        let name = format!("page{}.html", self.calls);
        let path = self.folder.path().join(&name);
        fs::write(&path, html).unwrap();
        self.call(
            "Page.navigate",
            json!({"url": format!("file://{}", path.display())}),
        );
        self.wait_until(&format!(
            "location.href.endsWith('{name}') && document.readyState === 'complete'"
        ));
    }

    /// The value of a JavaScript expression, or of the promise that it gives.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let request =
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(
            reply["exceptionDetails"].is_null(),
            "{expression}: {}",
            reply["exceptionDetails"]
        );
        reply["result"]["value"].take()
    }

    /// The value of `expression` for each element `e` that matches `selector`.
    pub fn each(&mut self, selector: &str, expression: &str) -> Value {
        self.evaluate(&format!(
            "[...document.querySelectorAll({selector:?})].map((e) => {expression})"
        ))
    }

    pub fn text(&mut self, selector: &str) -> Value {
        self.each(selector, "e.textContent")[0].take()
    }

    pub fn wait_until(&mut self, condition: &str) {
        let start = Instant::now();
        while self.evaluate(condition) != true {
            assert!(start.elapsed() < PATIENCE, "{condition} never held");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn press(&mut self, key: &str) {
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": "keyDown", "key": key}),
        );
    }

    /// The point at this share of an element's width, half way down.
    pub fn point(&mut self, selector: &str, share: f64) -> (f64, f64) {
        let point = format!(
            "((r) => [r.x + {share} * r.width, r.y + r.height / 2])(e.getBoundingClientRect())"
        );
        serde_json::from_value(self.each(selector, &point)[0].take()).unwrap()
    }

    pub fn click(&mut self, selector: &str) {
        let point = self.point(selector, 0.5);
        self.drag(point, point);
    }

    pub fn drag(&mut self, from: (f64, f64), to: (f64, f64)) {
        for (kind, (x, y)) in [
            ("mousePressed", from),
            ("mouseMoved", to),
            ("mouseReleased", to),
        ] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// A touch screen of 390 by 720, or else the desktop again.
    pub fn be_a_phone(&mut self, is_phone: bool) {
        let (width, height) = if is_phone { (390, 720) } else { (0, 0) };
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 0, "mobile": is_phone});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.call(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": is_phone}),
        );
    }

    pub fn swipe(&mut self, from: (f64, f64), to: (f64, f64)) {
        for (kind, points) in [
            ("touchStart", vec![from]),
            ("touchMove", vec![to]),
            ("touchEnd", vec![]),
        ] {
            let points: Value = points
                .into_iter()
                .map(|(x, y)| json!({"x": x, "y": y}))
                .collect();
            self.call(
                "Input.dispatchTouchEvent",
                json!({"type": kind, "touchPoints": points}),
            );
        }
    }

    pub fn printed_pages(&mut self) -> usize {
        let pdf = self.call("Page.printToPDF", json!({}))["data"].take();
        self.evaluate(&format!("atob({pdf}).match(/\\/Type \\/Page\\b/g).length"))
            .as_u64()
            .unwrap() as usize
    }

    pub fn wheel(&mut self, (x, y): (f64, f64), pixels: i32) {
        self.call(
            "Input.dispatchMouseEvent",
            json!({"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": pixels}),
        );
    }

    /// Takes the errors, console messages, dialogs and requests so far, other than for the pages themselves.
    pub fn complaints(&mut self) -> Vec<String> {
        self.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))");
        let pages = format!("file://{}/page", self.folder.path().display());
        let is_complaint = |event: &Value| match event["method"].as_str().unwrap_or_default() {
            "Network.requestWillBeSent" => !event["params"]["request"]["url"]
                .as_str()
                .unwrap()
                .starts_with(&pages),
            "Runtime.exceptionThrown"
            | "Runtime.consoleAPICalled"
            | "Page.javascriptDialogOpening" => true,
            "Log.entryAdded" => event["params"]["entry"]["level"] != "verbose",
            _ => false,
        };
        self.events
            .drain(..)
            .filter(is_complaint)
            .map(|event| event.to_string())
            .collect()
    }

    fn send(&mut self, method: &str, params: Value) -> std::io::Result<()> {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.child
            .stdin
            .as_ref()
            .unwrap()
            .write_all(format!("{request}\0").as_bytes())
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let sent = self.send(method, params);
        loop {
            let Ok(mut message) = self.messages.recv_timeout(PATIENCE) else {
                let log = fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
                panic!("Chromium did not answer {method} ({sent:?}):\n{log}");
            };
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {}", message["error"]);
                return message["result"].take();
            }
            self.events.push(message);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Closing lets it end its own children and release the profile; killing is for when it hangs.
        self.session = None;
        _ = self.send("Browser.close", json!({}));
        while self.messages.recv_timeout(Duration::from_secs(5)).is_ok() {}
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
