//! Where a certificate is kept.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use tilesat_formats::{InputError, Source, open_packed, unpacked};

/// The files of a certificate: in a folder, or in memory.
pub trait Files {
    /// Starts to read one, which may have been packed as `.gz` or `.xz`.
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
        let with_ending = |ending: &str| self.get(&format!("{name}{ending}"));
        let bytes = ["", ".gz", ".xz"].into_iter().find_map(with_ending);
        unpacked(bytes.ok_or(io::ErrorKind::NotFound)?.as_slice())
    }

    fn place(&self, name: &str) -> String {
        name.into()
    }
}

/// Where the files of a new certificate go: into a folder, or into memory.
pub trait Draft {
    /// Starts an empty file, in place of any that has this name.
    fn create(&self, name: &str) -> io::Result<Box<dyn Write>>;

    /// Removes a file that is not wanted after all.
    fn remove(&self, name: &str) -> io::Result<()>;
}
