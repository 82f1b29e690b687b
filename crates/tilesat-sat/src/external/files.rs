//! The temporary files of one run. Output goes to files so that no pipe can fill up.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tilesat_runtime::files::{Scratch, unwritable};

/// How much of the end of a solver's messages an error shows.
const SHOWN_BYTES: u64 = 2000;

/// A folder that goes when this is dropped.
pub(super) struct RunFiles {
    folder: Scratch,
}

impl RunFiles {
    pub fn new() -> io::Result<Self> {
        let parent = std::env::temp_dir();
        let folder = Scratch::new_in(&parent).map_err(unwritable(&parent))?;
        Ok(Self { folder })
    }

    pub fn cnf(&self) -> PathBuf {
        self.folder.path().join("formula.cnf")
    }

    /// Where a solver writes its result, if it does not print it.
    pub fn out(&self) -> PathBuf {
        self.folder.path().join("result")
    }

    pub fn proof(&self) -> PathBuf {
        self.folder.path().join("proof")
    }

    pub fn stdout(&self) -> PathBuf {
        self.folder.path().join("stdout")
    }

    pub fn stderr(&self) -> PathBuf {
        self.folder.path().join("stderr")
    }

    /// The file with the verdict: the result file if the solver wrote one, and else its standard output.
    pub fn answer(&self) -> PathBuf {
        if length(&self.out()) > 0 {
            self.out()
        } else {
            self.stdout()
        }
    }

    /// How much the solver has printed so far.
    pub fn printed_bytes(&self) -> u64 {
        length(&self.stdout()) + length(&self.stderr())
    }

    /// The end of the solver's messages, to append to an error. Some complain on stdout, so that is shown if stderr
    /// is empty.
    pub fn last_messages(&self) -> String {
        for (stream, path) in [("stderr", self.stderr()), ("stdout", self.stdout())] {
            let text = tail(&path).unwrap_or_default();
            if !text.is_empty() {
                return format!("; its {stream} ends:\n{text}");
            }
        }
        String::new()
    }
}

/// 0 if there is no such file.
fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}

/// The end of a file, as text that is safe to print.
fn tail(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(length(path).saturating_sub(SHOWN_BYTES)))?;
    let mut bytes = Vec::new();
    file.take(SHOWN_BYTES).read_to_end(&mut bytes)?;

    let text = String::from_utf8_lossy(&bytes);
    let is_unprintable = |letter: char| letter.is_control() && letter != '\n';
    Ok(text.trim().replace(is_unprintable, " "))
}
