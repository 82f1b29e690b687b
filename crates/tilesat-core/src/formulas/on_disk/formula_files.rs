//! A formula as a DIMACS or WCNF file.

use std::io;
use std::path::Path;

use tilesat_cnf::{Sink, Stoppable};
use tilesat_encode::Encoding;
use tilesat_formats::{InputError, Source, open_packed, packing};
use tilesat_proof::export::{ClauseDigest, FormulaFile, Header};
use tilesat_runtime::files::write_file;

use crate::formulas::compiled::Formula;
use crate::formulas::request::{Group, Request};
use crate::output::names::WrittenFormat;
use crate::{Answer, Error, Instance, Options, Result};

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

/// Writes a formula to `path` as [`encode_as`] does, and says whether UNSAT will mean `no`.
pub fn encode(instance: &Instance, complete: bool, path: &Path, options: &Options) -> Result<bool> {
    let request = Request::default().complete(complete);
    let written = encode_as(instance, &request, path, options)?;
    Ok(written.is_complete)
}

/// Writes what [`compile`](crate::formulas::compile) gives to `path`: `-` is standard output, and
/// `.gz` and `.xz` are packed.
///
/// The encoder runs twice, first only to count and hash, so that no formula is held in memory.
pub fn encode_as(
    instance: &Instance,
    request: &Request,
    path: &Path,
    options: &Options,
) -> Result<Written> {
    let options = options.clone().started();
    let mut digest = ClauseDigest::default();
    let built = request.build(instance, &options, &mut digest)?;
    let header = &built.header;

    let stop = options.session().stop;
    let encode_again = |sink: &mut dyn Sink| -> Result<()> {
        let mut stoppable = Stoppable {
            sink,
            is_stopped: &|| stop.is_set(),
        };
        tilesat_encode::encode(&header.instance.puzzle, &built.recipe, &mut stoppable)?;
        Ok(())
    };
    write_file(path, |file| {
        packing(path, file, |output| {
            header.write_with(output, &digest, encode_again)
        })
    })?;
    format_of(header).warn_if_misnamed(path);

    Ok(Written {
        encoding: built.recipe.encoding(),
        is_complete: header.complete,
        can_decode: header.map.is_some(),
        groups: built.groups,
        soft_clauses: header.soft.as_ref().map_or(0, Vec::len),
    })
}

fn format_of(header: &Header) -> WrittenFormat {
    if header.soft.is_some() {
        WrittenFormat::Wcnf
    } else if header.universal.is_some() {
        WrittenFormat::Qdimacs
    } else {
        WrittenFormat::Cnf
    }
}

/// Turns a solver's `output` on a `formula` that [`encode`] wrote into a verified answer.
pub fn decode(formula: &Path, output: &Path) -> Result<Answer> {
    let (_, answer) = Formula::decode_files(formula, output)?;
    Ok(answer)
}

impl Formula {
    /// Writes it to a file, whole or not at all, and packed if the name ends in `.gz` or `.xz`.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        write_file(path, |file| {
            packing(path, file, |output| self.write_dimacs(output))
        })?;
        format_of(&self.file.header).warn_if_misnamed(path);
        Ok(())
    }

    /// The same as [`decode`], with the formula too. One of the paths may be `-`, for standard
    /// input.
    pub fn decode_files(formula: &Path, output: &Path) -> Result<(Self, Answer)> {
        if formula == Path::new("-") && output == Path::new("-") {
            return Err(Error::bad_input(
                "the formula and the output cannot both come from standard input",
            ));
        }
        let formula = Self::from_file(FormulaFile::read(formula)?);

        let name = Source::name_of(output);
        let output = open_packed(output).map_err(|cause| InputError::new(&name, cause))?;
        let answer = formula.decode_output(&name, output)?;
        Ok((formula, answer))
    }
}
