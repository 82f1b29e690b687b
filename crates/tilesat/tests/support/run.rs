//! A finished process, and assertions on it that can be chained.

use std::io::Write;
use std::process::{Child, Command};

use serde_json::Value;

/// What stands for the exit code of a process that a signal killed.
const KILLED: i32 = -1;

/// A finished process.
#[derive(Debug)]
pub struct Run {
    /// Its exit code.
    pub code: i32,
    /// What it printed on standard output.
    pub stdout: String,
    /// What it printed on standard error.
    pub stderr: String,
}

impl Run {
    /// Runs a command to its end, with `input` on its standard input.
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // The write fails if the program ends before it has read everything, which is allowed.
            scope.spawn(move || stdin.write_all(input));
            Self::wait_for(child)
        })
    }

    /// Waits for the end of a process.
    pub fn wait_for(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        Self {
            code: output.status.code().unwrap_or(KILLED),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// Asserts that stdout holds `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no {text:?} on stdout: {self:#?}"
        );
        self
    }

    /// Asserts that stdout does not hold `text`.
    #[track_caller]
    pub fn does_not_print(self, text: &str) -> Self {
        assert!(!self.stdout.contains(text), "{text:?} on stdout: {self:#?}");
        self
    }

    /// Asserts that stderr holds `text`.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no {text:?} on stderr: {self:#?}"
        );
        self
    }

    /// Asserts that stderr is empty.
    #[track_caller]
    pub fn does_not_complain(self) -> Self {
        assert!(self.stderr.is_empty(), "{self:#?}");
        self
    }

    /// Asserts that stdout is a JSON answer whose `reason` holds `text`.
    #[track_caller]
    pub fn gives_reason(self, text: &str) -> Self {
        let answer = self.json();
        let reason = answer["reason"].as_str().unwrap_or_default();
        assert!(
            reason.contains(text),
            "no {text:?} in the reason: {self:#?}"
        );
        self
    }

    /// Stdout as one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        self.parse(&self.stdout)
    }

    /// Stdout as one JSON value a line.
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| self.parse(line)).collect()
    }

    #[track_caller]
    fn parse(&self, text: &str) -> Value {
        match serde_json::from_str(text) {
            Ok(value) => value,
            Err(error) => panic!("{error}: {self:#?}"),
        }
    }
}
