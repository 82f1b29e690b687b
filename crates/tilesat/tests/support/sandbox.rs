//! A fresh folder, and the processes that run in it.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use super::run::Run;

/// The program under test.
pub const TILESAT: &str = env!("CARGO_BIN_EXE_tilesat");

/// A fresh folder to run in. It is the program's temporary folder too, so [`Sandbox::files`] shows
/// what the program leaves behind.
pub struct Sandbox {
    folder: TempDir,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::new()
    }
}

impl Sandbox {
    /// An empty sandbox.
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// The absolute path of a file in the sandbox.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file, and any folders above it.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// The text of a file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Copies a file over another.
    pub fn copy(&self, from: &str, to: &str) {
        self.write(to, self.read(from));
    }

    /// Removes a file.
    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// Rewrites a file, and asserts that this changes it.
    pub fn edit(&self, name: &str, change: impl FnOnce(&str) -> String) {
        let old = self.read(name);
        let new = change(&old);
        assert_ne!(old, new, "the edit of {name} changes nothing");
        self.write(name, new);
    }

    /// Rewrites a file of JSON.
    pub fn edit_json(&self, name: &str, change: impl FnOnce(&mut Value)) {
        let mut value: Value = serde_json::from_str(&self.read(name)).unwrap();
        change(&mut value);
        self.write(name, value.to_string());
    }

    /// The sorted names in a folder; `""` is the sandbox itself.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.path(folder)).unwrap() {
            names.push(entry.unwrap().file_name().into_string().unwrap());
        }
        names.sort();
        names
    }

    /// Any program, set to run here with all three streams piped.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path());

        command.env("TMPDIR", self.folder.path());
        for variable in ["RUST_LOG", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }

        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped());
        command.stderr(Stdio::piped());
        command
    }

    /// `tilesat` with arguments that are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(TILESAT);
        command.args(shlex::split(arguments).expect("quotes are closed"));
        command
    }

    /// Runs `tilesat` with an empty standard input.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    /// Runs `tilesat` with this standard input.
    pub fn run_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), input.as_ref())
    }

    /// Runs another program, whose name and arguments are split as a shell would split them.
    pub fn tool(&self, command: &str) -> Run {
        let words = shlex::split(command).expect("quotes are closed");
        let (program, arguments) = words.split_first().unwrap();
        Run::of(self.program(program).args(arguments), b"")
    }

    /// Runs a shell script, in which `$0` is `tilesat`.
    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.program("sh").args(["-c", script, TILESAT]), b"")
    }
}
