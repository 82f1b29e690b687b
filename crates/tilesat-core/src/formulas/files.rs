//! Formulas and certificates on disk.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tilesat_cnf::{Sink, Stoppable};
use tilesat_formats::{InputError, Source, open_packed, packing};
use tilesat_proof::export::{ClauseDigest, FormulaFile, Header};
use tilesat_proof::{
    ANSWER_FILE, Assertion, INSTANCE_FILE, MANIFEST_FILE, Manifest, QUESTION_NAMES,
};
use tilesat_runtime::Failure;
use tilesat_runtime::files::{add_files, is_taken, occupied, unwritable, write_file};
use tilesat_solve::{Session, SolveResult};

use super::proving::{Create, audit, prove, write_proved};
use super::request::Built;
use super::{Certification, Encoding, Formula, Group, Request};
use crate::output::names::Contents;
use crate::run::Run;
use crate::{Answer, Error, Instance, Options, Result};

/// Where in a folder of jobs their certificate goes, unless another place is named.
pub(super) const JOINED_CERTIFICATE: &str = "certificate";

/// Writes a formula to `path` as [`encode_as`] does, and says whether UNSAT will mean `no`.
pub fn encode(instance: &Instance, complete: bool, path: &Path, options: &Options) -> Result<bool> {
    Ok(encode_as(
        instance,
        &Request::default().complete(complete),
        path,
        options,
    )?
    .is_complete)
}

/// What [`encode_as`] wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// Its encoding.
    pub encoding: Encoding,
    /// Whether UNSAT will mean `no`.
    pub is_complete: bool,
    /// Whether a model will give a solution.
    pub can_decode: bool,
    /// Its size, by kind of constraint.
    pub groups: Vec<Group>,
    /// How many soft clauses it has besides.
    pub soft_clauses: usize,
}

/// Writes what [`compile`](super::compile) gives to `path`: `-` is standard output, and `.gz` and `.xz` are packed.
///
/// The encoder runs twice, first only to count and hash, so that no formula is held in memory.
pub fn encode_as(
    instance: &Instance,
    request: &Request,
    path: &Path,
    options: &Options,
) -> Result<Written> {
    let (options, mut digest) = (options.clone().started(), ClauseDigest::default());
    let Built {
        header,
        recipe,
        groups,
        ..
    } = request.build(instance, &options, &mut digest)?;
    let stop = options.session().stop;
    let again = |sink: &mut dyn Sink| {
        let sink = &mut Stoppable {
            sink,
            is_stopped: &|| stop.is_set(),
        };
        tilesat_encode::encode(&header.instance.puzzle, &recipe, sink)
            .map(drop)
            .map_err(Error::from)
    };
    write_file(path, |output| {
        packing(path, output, |output| {
            header.write_with(output, &digest, again)
        })
    })?;
    contents_of(&header).warn_if_misnamed(path);

    Ok(Written {
        encoding: recipe.encoding(),
        is_complete: header.complete,
        can_decode: header.map.is_some(),
        groups,
        soft_clauses: header.soft.map_or(0, |soft| soft.len()),
    })
}

fn contents_of(header: &Header) -> Contents {
    if header.soft.is_some() {
        Contents::Wcnf
    } else {
        Contents::Cnf
    }
}

/// Turns a solver's `output` on a `formula` that [`encode`] wrote into a verified answer.
pub fn decode(formula: &Path, output: &Path) -> Result<Answer> {
    Ok(Formula::decode_files(formula, output)?.1)
}

impl Formula {
    /// Writes it to a file, whole or not at all, and packed if the name ends in `.gz` or `.xz`.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        write_file(path, |output| {
            packing(path, output, |output| self.write_dimacs(output))
        })?;
        contents_of(&self.file.header).warn_if_misnamed(path);
        Ok(())
    }

    /// The same as [`decode`], with the formula too. One of the paths may be `-`, for standard input.
    pub fn decode_files(formula: &Path, output: &Path) -> Result<(Self, Answer)> {
        if formula == Path::new("-") && output == formula {
            return Err(Error::bad_input(
                "the formula and the output cannot both come from standard input",
            ));
        }
        let (formula, name) = (
            Self::of(FormulaFile::read(formula)?),
            Source::name_of(output),
        );
        let answer = formula.decode_output(
            &name,
            open_packed(output).map_err(|cause| InputError::new(&name, cause))?,
        )?;
        Ok((formula, answer))
    }
}

/// Solves, and writes a checked certificate into `folder` if the answer is `no` or optimal.
pub fn solve_with_proof(instance: &Instance, folder: &Path, options: &Options) -> Result<Answer> {
    crate::solve(instance, &options.clone().proof_folder(folder))
}

/// Checks the certificate in `folder` with no solver, and that it is about `instance` if that is given.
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
    let folder = if !folder.join(MANIFEST_FILE).exists() && joined.is_dir() {
        joined
    } else {
        folder.to_owned()
    };
    super::certificate::check(&folder, instance, options)
}

pub(crate) fn prove_into(
    folder: &Path,
    run: &Run,
    result: SolveResult,
) -> Result<SolveResult, Failure> {
    let session = &run.session;
    prove(result, session, |best, hint| {
        replace_certificate(folder, session, |create| {
            write_proved(run, best, hint, create)
        })
    })
}

/// Has `write` make a certificate, which joins `folder` only once it has been checked.
pub(super) fn replace_certificate<T>(
    folder: &Path,
    session: &Session,
    write: impl FnOnce(Create) -> Result<T, Failure>,
) -> Result<T, Failure> {
    add_files(folder, &earlier_certificate(folder)?, |draft| {
        let written = write(&|name| Ok(Box::new(draft.create(name)?) as Box<dyn Write>))?;
        audit(&draft.path, session).map(|()| written)
    })
}

/// The files of the certificate that `folder` holds, which a new one replaces. Fails if any other file is in the way.
pub(crate) fn earlier_certificate(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let files_of = |name: &str| {
        let plain = ["cnf", "drat", "lrat"].map(|extension| format!("{name}.{extension}"));
        plain
            .map(|file| ["", ".gz", ".xz"].map(|packed| file.clone() + packed))
            .concat()
    };
    let manifest = Manifest::read(&folder.to_owned()).ok();
    let is_listed = |file: &str| match &manifest {
        None => false,
        Some(manifest) if file == ANSWER_FILE => manifest.claim == Assertion::Optimal,
        Some(manifest) => {
            [MANIFEST_FILE, INSTANCE_FILE].contains(&file)
                || manifest
                    .formulas
                    .iter()
                    .any(|formula| files_of(&formula.name).iter().any(|listed| listed == file))
        }
    };
    if is_taken(folder) && !folder.is_dir() {
        return Err(unwritable(folder)(io::ErrorKind::NotADirectory.into()));
    }
    let fixed = [MANIFEST_FILE, INSTANCE_FILE, ANSWER_FILE].map(String::from);
    let present = fixed
        .into_iter()
        .chain(QUESTION_NAMES.into_iter().flat_map(files_of))
        .filter(|file| is_taken(&folder.join(file)));
    present
        .map(|file| {
            if is_listed(&file) {
                Ok(folder.join(file))
            } else {
                Err(occupied(folder, &file))
            }
        })
        .collect()
}
