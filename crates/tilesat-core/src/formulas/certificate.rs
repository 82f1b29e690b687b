//! A certificate in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::rc::Rc;

use tilesat_proof::{Certification, Files};

use super::certificate_writer::check_new_certificate;
use super::proving::{prove, write_certificate};
use crate::run::EngineRun;
use crate::{Answer, Instance, Options, Result};

/// The contents of each file, by its name.
type FilesInMemory = BTreeMap<String, Vec<u8>>;

/// The files that show a `no` or an optimum. Saved in one folder, they are what `tilesat certify`
/// checks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    files: FilesInMemory,
}

/// Solves, and makes a checked certificate if the answer is `no` or optimal.
///
/// What cannot be proved within the limits is not claimed: a `no` becomes `unknown`, and an answer
/// stops being optimal.
pub fn solve_with_certificate(
    instance: &Instance,
    options: &Options,
) -> Result<(Answer, Option<Certificate>)> {
    let run = EngineRun::new(instance, options);
    let unproved = tilesat_solve::solve(&instance.puzzle, &run.proving())?;

    let mut certificate = None;
    let result = prove(unproved, &run.session, |task| {
        let shared_files = Rc::default();
        let create = |name: &str| Ok(FileInMemory::create(&shared_files, name));
        let summary = write_certificate(instance, task, &run.session, &create)?;

        let files = shared_files.take();
        check_new_certificate(&files, &run.session)?;
        certificate = Some(Certificate { files });
        Ok(summary)
    })?;

    Ok((run.answer(&result), certificate))
}

impl Certificate {
    /// The name and contents of each file.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files
            .iter()
            .map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    /// Checks it with no solver, and that it is about `instance` if that is given. At a limit the
    /// check is partial.
    pub fn check(&self, instance: Option<&Instance>, options: &Options) -> Result<Certification> {
        check_files(&self.files, instance, options)
    }
}

/// From the name and contents of each file.
impl FromIterator<(String, Vec<u8>)> for Certificate {
    fn from_iter<I: IntoIterator<Item = (String, Vec<u8>)>>(files: I) -> Self {
        Self {
            files: files.into_iter().collect(),
        }
    }
}

/// Checks a certificate, in memory or in a folder, within the limits of `options`.
pub(super) fn check_files(
    files: &dyn Files,
    instance: Option<&Instance>,
    options: &Options,
) -> Result<Certification> {
    let puzzle = instance.map(|instance| &instance.puzzle);
    let stop = options.session().stop;
    Ok(tilesat_proof::certify(files, puzzle, &|| stop.is_set())?)
}

/// The writer of one file. It shares the files, since a solver keeps the writer of its proof and so
/// cannot be lent one.
struct FileInMemory {
    files: Rc<RefCell<FilesInMemory>>,
    name: String,
}

impl FileInMemory {
    /// Starts an empty file, in place of any that has this name.
    fn create(files: &Rc<RefCell<FilesInMemory>>, name: &str) -> Box<dyn Write> {
        files.borrow_mut().insert(name.into(), Vec::new());
        Box::new(Self {
            files: Rc::clone(files),
            name: name.into(),
        })
    }
}

impl Write for FileInMemory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut files = self.files.borrow_mut();
        files.entry(self.name.clone()).or_default().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
