//! Cube and conquer by way of files: any scheduler runs the jobs, with any solver.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tilesat_cnf::dimacs::{self, write_literals};
use tilesat_cnf::{Cnf, Lit};
use tilesat_proof::export::{ClauseDigest, Header};
use tilesat_runtime::files::{add_files, occupied};

use super::cubes;
use super::request::{Built, Request};
use crate::{Error, Instance, Options, Result};

/// The most jobs in one split.
const MAX_JOBS: usize = 100_000;

/// The formula with all its cubes. It is the only record of the split that joining needs.
pub(super) const CUBES_FILE: &str = "cubes.icnf";

const JOB_PREFIX: &str = "job-";

/// The file of one cube among `count`. Numbers start at 1, and are padded so that they sort.
pub(super) fn job_file(index: usize, count: usize) -> String {
    format!(
        "{JOB_PREFIX}{:0width$}.cnf",
        index + 1,
        width = count.to_string().len()
    )
}

/// Writes cubes that cover a complete formula of `instance`, and a job for each. Returns the names of the jobs.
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
    // Outputs of another split would pass for those of this one.
    let mut names = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .flat_map(|entry| entry.file_name().into_string());
    if let Some(name) =
        names.find(|name| name.starts_with(JOB_PREFIX) || name.starts_with("cubes."))
    {
        return Err(occupied(folder, &name).into());
    }
    let (options, mut formula) = (options.clone().started(), Cnf::default());
    let Built {
        header, choices, ..
    } = Request::default()
        .complete(true)
        .build(instance, &options, &mut formula)?;
    let session = &options.session();
    let cubes = cubes::covering(&formula, &choices, jobs, session)?;
    // Refuting one job does not refute the puzzle.
    let mut job_header = Vec::new();
    Header {
        complete: false,
        ..header.clone()
    }
    .write(&mut job_header)?;
    let names: Vec<String> = (0..cubes.len())
        .map(|index| job_file(index, cubes.len()))
        .collect();
    add_files(folder, &[], |draft| {
        for (name, cube) in names.iter().zip(&cubes) {
            session.check()?;
            let mut file = draft.create(name)?;
            file.write_all(&job_header)
                .and_then(|()| dimacs::write(file, &formula, cube))?;
        }
        Ok::<_, Error>(write_icnf(
            &mut BufWriter::new(draft.create(CUBES_FILE)?),
            &header,
            &formula,
            &cubes,
        )?)
    })?;
    Ok(names)
}

fn write_icnf(
    mut file: &mut dyn Write,
    header: &Header,
    formula: &Cnf,
    cubes: &[Vec<Lit>],
) -> io::Result<()> {
    header.write_sealed(file, &ClauseDigest::of(formula), cubes)?;
    writeln!(file, "c variables: {}\np inccnf", formula.size().variables)?;
    formula
        .clauses()
        .try_for_each(|clause| write_literals(&mut file, clause.iter().copied()))?;
    cubes.iter().try_for_each(|cube| {
        write!(file, "a ").and_then(|()| write_literals(&mut file, cube.iter().copied()))
    })?;
    file.flush()
}
