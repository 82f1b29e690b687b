//! A certificate in a folder. A new one is written out of sight, and checked before it takes the
//! place of an earlier one. No other file is ever replaced.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tilesat_proof::{Certification, Draft, MANIFEST_FILE, Manifest, is_name_in_a_certificate};
use tilesat_runtime::Failure;
use tilesat_runtime::files::{DraftFolder, add_files, is_taken, occupied, unwritable};
use tilesat_solve::{Count, Session, Wanted, write_certificate};

use crate::formulas::certificate::check_files;
use crate::formulas::proving::{Proved, check_new_certificate, list_and_prove};
use crate::run::EngineRun;
use crate::{Answer, Instance, Options, Result};

/// Where in a folder of jobs their certificate goes, unless another place is named.
pub(super) const JOINED_CERTIFICATE: &str = "certificate";

/// Solves, and writes a checked certificate into `folder` if the answer is `no` or optimal.
pub fn solve_with_proof(instance: &Instance, folder: &Path, options: &Options) -> Result<Answer> {
    let (answer, _) =
        list_with_proof(&EngineRun::new(instance, options), Wanted::Count(1), folder)?;
    Ok(answer)
}

/// Checks the certificate in `folder` with no solver, and that it is about `instance` if that is
/// given.
pub fn certify(folder: &Path, instance: Option<&Instance>) -> Result<Certification> {
    certify_with(folder, instance, &Options::default())
}

/// The same within the limits of `options`, at which the check is partial.
pub fn certify_with(
    folder: &Path,
    instance: Option<&Instance>,
    options: &Options,
) -> Result<Certification> {
    let joined = folder.join(JOINED_CERTIFICATE);
    let is_folder_of_jobs = !folder.join(MANIFEST_FILE).exists() && joined.is_dir();

    if is_folder_of_jobs {
        check_files(&joined, instance, options)
    } else {
        check_files(&folder.to_owned(), instance, options)
    }
}

/// Solves, lists the solutions that are `wanted`, and writes the result's certificate into
/// `folder`.
pub(crate) fn list_with_proof(
    run: &EngineRun,
    wanted: Wanted,
    folder: &Path,
) -> Result<(Answer, Count)> {
    // A folder that cannot take the certificate is refused before any work.
    earlier_certificate(folder)?;
    let session = &run.session;
    let Proved { answer, count } = list_and_prove(run, wanted, |thesis, hints| {
        replace_certificate(folder, session, |draft| {
            write_certificate(run.instance, thesis, hints, session, draft)
        })
    })?;
    Ok((answer, count))
}

/// Has `write` make a certificate, which enters `folder` only once it has been checked.
pub(super) fn replace_certificate<T>(
    folder: &Path,
    session: &Session,
    write: impl FnOnce(&dyn Draft) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let replaced = earlier_certificate(folder)?;

    add_files(folder, &replaced, |draft| {
        let written = write(&DraftOnDisk(draft))?;
        check_new_certificate(&draft.path, session)?;
        Ok(written)
    })
}

/// The files of the certificate that `folder` holds, which a new one replaces. Fails if any other
/// file is in the way.
pub(super) fn earlier_certificate(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if is_taken(folder) && !folder.is_dir() {
        return Err(unwritable(folder)(io::ErrorKind::NotADirectory.into()));
    }

    let manifest = Manifest::read(&folder.to_owned());
    let mut files = Vec::new();

    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !is_name_in_a_certificate(&name) {
            continue;
        }
        if !manifest.as_ref().is_ok_and(|manifest| manifest.owns(&name)) {
            return Err(occupied(folder, &name));
        }
        files.push(entry.path());
    }
    Ok(files)
}

struct DraftOnDisk<'a>(&'a DraftFolder);

impl Draft for DraftOnDisk<'_> {
    fn create(&self, name: &str) -> io::Result<Box<dyn Write>> {
        let Self(folder) = self;
        Ok(Box::new(folder.create(name)?))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        let Self(folder) = self;
        folder.remove(name)
    }
}
