//! A certificate in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::rc::Rc;

use super::Certification;
use super::proving::{prove, write_proved};
use crate::run::Run;
use crate::{Answer, Instance, Options, Result};

type Files = BTreeMap<String, Vec<u8>>;

/// The files that show a `no` or an optimum. Saved in one folder, they are what `tilesat certify` checks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate(Files);

/// Solves, and makes a checked certificate if the answer is `no` or optimal.
///
/// What cannot be proved within the limits is not claimed: a `no` becomes `unknown`, and an answer stops being optimal.
pub fn solve_with_certificate(
    instance: &Instance,
    options: &Options,
) -> Result<(Answer, Option<Certificate>)> {
    let (run, mut certificate) = (Run::new(instance, options), None);
    let result = prove(
        tilesat_solve::solve(&instance.puzzle, &run.proving())?,
        &run.session,
        |best, hint| {
            let files = Rc::new(RefCell::new(Files::new()));
            let create = |name: &str| {
                files.borrow_mut().insert(name.into(), Vec::new());
                Ok(Box::new(Appender {
                    files: files.clone(),
                    name: name.into(),
                }) as Box<dyn Write>)
            };
            let effort = write_proved(&run, best, hint, &create)?;
            let files = files.take();
            super::proving::audit(&files, &run.session)?;
            certificate = Some(Certificate(files));
            Ok(effort)
        },
    )?;
    Ok((run.answer(&result), certificate))
}

impl Certificate {
    /// The name and contents of each file.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0
            .iter()
            .map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    /// Checks it with no solver, and that it is about `instance` if that is given. At a limit the check is partial.
    pub fn check(&self, instance: Option<&Instance>, options: &Options) -> Result<Certification> {
        check(&self.0, instance, options)
    }
}

pub(super) fn check(
    files: &dyn tilesat_proof::Files,
    instance: Option<&Instance>,
    options: &Options,
) -> Result<Certification> {
    let stop = options.session().stop;
    Ok(tilesat_proof::certify(
        files,
        instance.map(|instance| &instance.puzzle),
        &|| stop.is_set(),
    )?)
}

/// From the name and contents of each file.
impl FromIterator<(String, Vec<u8>)> for Certificate {
    fn from_iter<I: IntoIterator<Item = (String, Vec<u8>)>>(files: I) -> Self {
        Self(files.into_iter().collect())
    }
}

/// A solver keeps the writer of its proof, so that cannot borrow.
struct Appender {
    files: Rc<RefCell<Files>>,
    name: String,
}

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.files
            .borrow_mut()
            .entry(self.name.clone())
            .or_default()
            .write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
