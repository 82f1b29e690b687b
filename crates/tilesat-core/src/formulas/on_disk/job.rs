//! The files in a folder of jobs.

use std::io::BufRead;
use std::path::{Path, PathBuf};

use tilesat_cnf::clausal::ProofError;
use tilesat_cnf::dimacs::read_document;
use tilesat_cnf::{Cnf, Lit};
use tilesat_formats::{InputError, find_packed, open_packed, unpacked};
use tilesat_proof::export::parse_file;

/// The formula with all its cubes. It is the only record of the split that joining needs.
pub(super) const CUBES_FILE: &str = "cubes.icnf";

const JOB_PREFIX: &str = "job-";
const PROOF_EXTENSIONS: [&str; 3] = ["drat", "lrat", "proof"];

/// The name of the formula of one job among `count`. Numbers start at 1, and are padded so that the
/// names sort.
pub(super) fn job_name(index: usize, count: usize) -> String {
    let number = index + 1;
    let width = count.to_string().len();
    format!("{JOB_PREFIX}{number:0width$}.cnf")
}

/// Whether a file of this name would be taken for a part of a split.
pub(super) fn belongs_to_a_split(name: &str) -> bool {
    name.starts_with(JOB_PREFIX) || name.starts_with("cubes.")
}

/// The formula of a split, under one cube.
pub(super) struct CubeJob<'a> {
    /// The file of its formula. Its other files differ from this in their extension.
    pub path: PathBuf,
    pub cube: &'a [Lit],
}

impl<'a> CubeJob<'a> {
    /// The job of each cube.
    pub fn all_in(folder: &Path, cubes: &'a [Vec<Lit>]) -> Vec<Self> {
        let mut jobs = Vec::new();
        for (index, cube) in cubes.iter().enumerate() {
            let path = folder.join(job_name(index, cubes.len()));
            jobs.push(Self { path, cube });
        }
        jobs
    }

    /// The name of its formula's file.
    pub fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// The clauses in its file, as they are now.
    pub fn read_formula(&self) -> Result<Cnf, InputError> {
        let document = parse_file(&self.path, |input| read_document(input))?;
        Ok(document.formula)
    }

    /// Whether its file holds anything but `formula` and the cube. A deleted file is not edited.
    pub fn is_edited(&self, formula: &Cnf) -> bool {
        if find_packed(&self.path).is_none() {
            return false;
        }

        let unit_clauses = self.cube.chunks(1);
        let written = formula.clauses().chain(unit_clauses);
        match self.read_formula() {
            Ok(current) => current.clauses().ne(written),
            Err(_) => true,
        }
    }

    /// The file with the solver's output, if there is one yet.
    pub fn output_path(&self) -> Option<PathBuf> {
        find_packed(&self.path.with_extension("out"))
    }

    /// The file with the solver's proof, if it left one.
    pub fn proof_path(&self) -> Option<PathBuf> {
        PROOF_EXTENSIONS
            .into_iter()
            .find_map(|extension| find_packed(&self.path.with_extension(extension)))
    }

    pub fn open_proof(&self) -> Result<Box<dyn BufRead>, ProofError> {
        let path = self.proof_path().ok_or(ProofError::Unfinished)?;
        Ok(unpacked(open_packed(&path)?)?)
    }
}
