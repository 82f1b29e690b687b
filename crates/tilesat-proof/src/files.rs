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
        let mut source = Source::read_from(&place, self.open(name))?;
        source.folder = Path::new(&place).with_file_name("");
        Ok(source)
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
        let bytes = self.get(name).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(bytes.as_slice()))
    }

    fn place(&self, name: &str) -> String {
        name.into()
    }
}
