//! Cube and conquer by way of files: any scheduler runs the jobs, with any solver.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tilesat_cnf::dimacs::{self, write_literals};
use tilesat_cnf::{Cnf, Lit};
use tilesat_proof::export::{ClauseDigest, Header};
use tilesat_runtime::files::{add_files, occupied};

use super::cubes::covering_cubes;
use super::job::{CUBES_FILE, belongs_to_a_split, job_name};
use crate::formulas::request::Request;
use crate::{Error, Instance, Options, Result};

/// The most jobs in one split.
const MAX_JOBS: usize = 100_000;

/// Writes cubes that cover a complete formula of `instance`, and a job for each. Returns the names
/// of the jobs.
///
/// There are exactly `jobs`, unless the formula has too few variables for that.
pub fn split(instance: &Instance, jobs: usize, folder: &Path) -> Result<Vec<String>> {
    split_with(instance, jobs, folder, &Options::default())
}

/// The same within the limits of `options`.
pub fn split_with(
    instance: &Instance,
    jobs: usize,
    folder: &Path,
    options: &Options,
) -> Result<Vec<String>> {
    if !(1..=MAX_JOBS).contains(&jobs) {
        return Err(Error::bad_input(format!(
            "the number of jobs must be from 1 to {MAX_JOBS}"
        )));
    }
    refuse_earlier_split(folder)?;

    let options = options.clone().started();
    let session = options.session();

    let request = Request::default().complete(true);
    let mut formula = Cnf::default();
    let built = request.build(instance, &options, &mut formula)?;
    let cubes = covering_cubes(&formula, &built.choices, jobs, &session)?;

    let job_header = header_for_jobs(&built.header)?;
    add_files(folder, &[], |draft| {
        let mut names = Vec::new();
        for (index, cube) in cubes.iter().enumerate() {
            session.check()?;
            let name = job_name(index, cubes.len());
            let mut file = draft.create(&name)?;
            file.write_all(&job_header)?;
            dimacs::write(file, &formula, cube)?;
            names.push(name);
        }

        write_icnf(draft.create(CUBES_FILE)?, &built.header, &formula, &cubes)?;
        Ok(names)
    })
}

/// Fails if `folder` holds files of another split, whose outputs would pass for those of this one.
fn refuse_earlier_split(folder: &Path) -> io::Result<()> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Ok(());
    };

    for entry in entries.flatten() {
        if let Some(name) = entry.file_name().to_str()
            && belongs_to_a_split(name)
        {
            return Err(occupied(folder, name));
        }
    }
    Ok(())
}

/// The text that every job starts with. No job is complete: to refute one leaves the puzzle open.
fn header_for_jobs(header: &Header) -> io::Result<Vec<u8>> {
    let mut header = header.clone();
    header.complete = false;

    let mut text = Vec::new();
    header.write(&mut text)?;
    Ok(text)
}

/// Writes the formula as iCNF, which has a line of assumptions for each cube.
fn write_icnf(
    output: impl Write,
    header: &Header,
    formula: &Cnf,
    cubes: &[Vec<Lit>],
) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    header.write_sealed(&mut output, &ClauseDigest::of(formula), cubes)?;
    writeln!(output, "c variables: {}", formula.size().variables)?;
    writeln!(output, "p inccnf")?;

    for clause in formula.clauses() {
        write_literals(&mut output, clause.iter().copied())?;
    }
    for cube in cubes {
        write!(output, "a ")?;
        write_literals(&mut output, cube.iter().copied())?;
    }
    output.flush()
}
