//! A certificate in memory.

use std::collections::BTreeMap;

use tilesat_proof::{Certification, DraftInMemory, Files};
use tilesat_solve::{Wanted, write_certificate};

use super::proving::{Proved, check_new_certificate, list_and_prove};
use crate::run::EngineRun;
use crate::{Answer, Instance, Options, Result};

/// The contents of each file, by its name.
type FilesInMemory = BTreeMap<String, Vec<u8>>;

/// The files that show a `no`, an optimum or a count. Saved in one folder, they are what `tilesat certify`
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

    let mut certificate = None;
    let Proved { answer, .. } = list_and_prove(&run, Wanted::Count(1), |thesis, hints| {
        let draft = DraftInMemory::default();
        let summary = write_certificate(instance, thesis, hints, &run.session, &draft)?;

        let files = draft.into_files();
        check_new_certificate(&files, &run.session)?;
        certificate = Some(Certificate { files });
        Ok(summary)
    })?;

    Ok((answer, certificate))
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
