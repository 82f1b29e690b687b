//! Drives the real binary in a fresh folder.
//!
//! Each test target uses a part of this module. It declares the module `pub`, so that the rest is
//! not reported as dead code.

pub mod exit;
mod run;
mod sandbox;

use std::env;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

pub use run::Run;
pub use sandbox::{Sandbox, TILESAT};

/// Flags for a solver that creates the file `started`, and never answers.
pub const ENDLESS_SOLVER: &str = "--pure --solver 'sh -c \"touch started; exec sleep 600\"'";

/// The script of a solver that refutes any formula at once, but never finishes a proof.
pub const ENDLESS_PROOF_SCRIPT: &str = r#"echo s UNSATISFIABLE; if [ -n "$2" ]; then sleep 60; fi"#;

/// The top folder of the repository.
pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The absolute path of a file under `fixtures/`.
pub fn fixture(name: &str) -> String {
    let path = repository().join("fixtures").join(name);
    path.display().to_string()
}

/// The text of a file under `fixtures/`.
pub fn read_fixture(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Whether a program is on the `PATH`.
pub fn is_installed(program: &str) -> bool {
    let Some(path) = env::var_os("PATH") else {
        return false;
    };
    env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

/// Whether `python3` can import a module.
pub fn has_python_module(module: &str) -> bool {
    let script = format!("python3 -c 'import {module}'");
    Sandbox::new().shell(&script).code == exit::SUCCESS
}

/// Waits until `condition` holds, and fails after half a minute.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "the condition never held");
        sleep(Duration::from_millis(1));
    }
}
