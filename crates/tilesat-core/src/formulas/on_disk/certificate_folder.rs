//! A certificate in a folder. A new one is written out of sight, and checked before it takes the
//! place of an earlier one. No other file is ever replaced.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tilesat_proof::{
    ANSWER_FILE, Assertion, Certification, INSTANCE_FILE, MANIFEST_FILE, Manifest, QUESTION_NAMES,
};
use tilesat_runtime::Failure;
use tilesat_runtime::files::{add_files, is_taken, occupied, unwritable};
use tilesat_solve::{Count, Session, Wanted};

use crate::formulas::certificate::check_files;
use crate::formulas::certificate_writer::{CreateFile, check_new_certificate};
use crate::formulas::proving::{prove, write_certificate};
use crate::run::EngineRun;
use crate::{Answer, Instance, Options, Result};

/// Where in a folder of jobs their certificate goes, unless another place is named.
pub(super) const JOINED_CERTIFICATE: &str = "certificate";

/// Solves, and writes a checked certificate into `folder` if the answer is `no` or optimal.
pub fn solve_with_proof(instance: &Instance, folder: &Path, options: &Options) -> Result<Answer> {
    let (answer, _) = list_and_prove(&EngineRun::new(instance, options), Wanted::Count(1), folder)?;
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
pub(crate) fn list_and_prove(
    run: &EngineRun,
    wanted: Wanted,
    folder: &Path,
) -> Result<(Answer, Count)> {
    // A folder that cannot take the certificate is refused before any work.
    earlier_certificate(folder)?;
    let (result, count) = tilesat_solve::list(&run.instance.puzzle, &run.proving(), wanted)?;

    let session = &run.session;
    let proved = prove(result, session, |task| {
        replace_certificate(folder, session, |create| {
            write_certificate(run.instance, task, session, create)
        })
    })?;
    Ok((run.answer(&proved), count))
}

/// Has `write` make a certificate, which enters `folder` only once it has been checked.
pub(super) fn replace_certificate<T>(
    folder: &Path,
    session: &Session,
    write: impl FnOnce(CreateFile<'_>) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let replaced = earlier_certificate(folder)?;

    add_files(folder, &replaced, |draft| {
        let create = |name: &str| Ok(Box::new(draft.create(name)?) as Box<dyn Write>);
        let written = write(&create)?;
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

    let listed_names = match Manifest::read(&folder.to_owned()) {
        Ok(manifest) => names_listed_in(&manifest),
        Err(_) => Vec::new(),
    };

    let mut files = Vec::new();
    for name in all_possible_names() {
        let path = folder.join(&name);
        if !is_taken(&path) {
            continue;
        }
        if !listed_names.contains(&name) {
            return Err(occupied(folder, &name));
        }
        files.push(path);
    }
    Ok(files)
}

/// The names that the files of the certificate with this manifest may have.
fn names_listed_in(manifest: &Manifest) -> Vec<String> {
    let mut names = vec![MANIFEST_FILE.to_owned(), INSTANCE_FILE.to_owned()];
    if manifest.claim == Assertion::Optimal {
        names.push(ANSWER_FILE.to_owned());
    }
    for formula in &manifest.formulas {
        names.extend(names_for_question(&formula.name));
    }
    names
}

/// The names that the files of any certificate may have.
fn all_possible_names() -> Vec<String> {
    let mut names = Vec::from([MANIFEST_FILE, INSTANCE_FILE, ANSWER_FILE].map(String::from));
    for question in QUESTION_NAMES {
        names.extend(names_for_question(question));
    }
    names
}

/// The names that a question's formula and proof may have, packed or not.
fn names_for_question(question: &str) -> Vec<String> {
    let mut names = Vec::new();
    for extension in ["cnf", "drat", "lrat"] {
        for packing in ["", ".gz", ".xz"] {
            names.push(format!("{question}.{extension}{packing}"));
        }
    }
    names
}
