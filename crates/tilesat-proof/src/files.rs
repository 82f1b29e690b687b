//! Where a certificate is kept.

use std::collections::BTreeMap;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use tilesat_formats::{InputError, Source, open_packed, unpacked};

/// The files of a certificate: in a folder, or in memory.
pub trait Files {
    /// Starts to read one. In a folder, it may have been packed as `.gz` or `.xz`.
    fn open(&self, name: &str) -> io::Result<Box<dyn BufRead + '_>>;

    /// What messages call it.
    fn place(&self, name: &str) -> String;

    /// All its text.
    fn text(&self, name: &str) -> Result<Source, InputError> {
        let place = self.place(name);
        Ok(Source {
            folder: Path::new(&place).with_file_name(""),
            ..Source::read_from(&place, self.open(name))?
        })
    }
}

impl Files for PathBuf {
    fn open(&self, name: &str) -> io::Result<Box<dyn BufRead + '_>> {
        open_packed(&self.join(name)).and_then(unpacked)
    }

    fn place(&self, name: &str) -> String {
        self.join(name).display().to_string()
    }
}

impl Files for BTreeMap<String, Vec<u8>> {
    fn open(&self, name: &str) -> io::Result<Box<dyn BufRead + '_>> {
        Ok(Box::new(
            self.get(name).ok_or(io::ErrorKind::NotFound)?.as_slice(),
        ))
    }

    fn place(&self, name: &str) -> String {
        name.into()
    }
}
