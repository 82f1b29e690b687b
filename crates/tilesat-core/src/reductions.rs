//! The two NP-hardness reductions: exact cover by 3-sets to Bananagrams, and 3SAT to 2048.
//!
//! ```
//! use tilesat::reductions::{self, Witness};
//!
//! // (x1 or not x2) and (x2)
//! let instance = reductions::reduce_3sat("p cnf 2 2\n1 -2 0\n2 0\n")?;
//! let model = Witness::Assignment(vec![1, 2]);
//! let answer = reductions::embed(&instance, &model)?;
//! assert!(answer.to_json().contains("RDRDLUL"));
//! assert_eq!(reductions::lift(&instance, answer.solution().unwrap())?, model);
//! # Ok::<(), tilesat::Error>(())
//! ```

use tilesat_reduce::WitnessFault;
pub use tilesat_reduce::{Element, Witness};

use crate::answer::Subject;
use crate::input::Source;
use crate::{Answer, Error, ErrorKind, Instance, Result, Solution};

/// An X3C problem or a formula, as a file gives it.
#[derive(Clone, Debug)]
pub struct Problem {
    inner: tilesat_reduce::Problem,
}

impl Problem {
    /// Reads X3C: JSON, or the elements and then a set a line. Without the elements, they are those
    /// of the sets.
    pub fn read_x3c(source: &Source) -> Result<Self> {
        let inner = tilesat_reduce::Problem::read_x3c(source)?;
        Ok(Self { inner })
    }

    /// Reads a DIMACS formula.
    pub fn read_dimacs(source: &Source) -> Result<Self> {
        let inner = tilesat_reduce::Problem::read_dimacs(source)?;
        Ok(Self { inner })
    }

    /// The problem that `instance` was reduced from.
    pub fn of(instance: &Instance) -> Result<Self> {
        let inner = tilesat_reduce::Problem::of(instance).map_err(Error::bad_input)?;
        Ok(Self { inner })
    }

    /// Reads a cover or an assignment: as [`Witness`] prints it, typed, or a SAT solver's output.
    pub fn read_witness(&self, source: &Source) -> Result<Witness> {
        Ok(self.inner.read_witness(source)?)
    }

    /// The puzzle that has a solution exactly when this has.
    pub fn reduce(&self) -> Instance {
        self.inner.reduce()
    }

    /// As [`embed`], for the `instance` that this reduces to.
    pub fn embed(&self, instance: &Instance, witness: &Witness) -> Result<Answer> {
        let solution = self.inner.embed(&instance.puzzle, witness)?;
        Ok(Subject::of(instance).verified(&solution))
    }

    /// As [`lift`], for the `instance` that this reduces to.
    pub fn lift(&self, instance: &Instance, solution: &Solution) -> Result<Witness> {
        Ok(self.inner.lift(&instance.puzzle, solution.clone())?)
    }
}

/// The hand that has a crossword exactly when some of the sets hold every element once.
///
/// ```
/// use tilesat::reductions::{Element, Witness, embed, reduce_x3c};
///
/// let instance = reduce_x3c(r#"{"universe": [0, 1, 2], "sets": [[0, 1, 2]]}"#)?;
/// assert!(embed(&instance, &Witness::Cover(vec![[2, 1, 0].map(Element::from)])).is_ok());
///
/// let error = embed(&instance, &Witness::Cover(vec![])).unwrap_err();
/// assert_eq!(error.to_string(), "the cover leaves out 0");
/// # Ok::<(), tilesat::Error>(())
/// ```
pub fn reduce_x3c(json: &str) -> Result<Instance> {
    let source = Source::decode("the X3C problem", json.into())?;
    Ok(Problem::read_x3c(&source)?.reduce())
}

/// The board on which 2048 can be made exactly when a DIMACS formula has a model.
pub fn reduce_3sat(dimacs: &str) -> Result<Instance> {
    let source = Source::decode("the formula", dimacs.into())?;
    Ok(Problem::read_dimacs(&source)?.reduce())
}

/// Turns a solution of the instance's source problem into a verified answer, with no search.
pub fn embed(instance: &Instance, witness: &Witness) -> Result<Answer> {
    Problem::of(instance)?.embed(instance, witness)
}

/// Reads the cover or the assignment out of any solution of a reduced instance, and checks it
/// against the source.
pub fn lift(instance: &Instance, solution: &Solution) -> Result<Witness> {
    Problem::of(instance)?.lift(instance, solution)
}

impl From<WitnessFault> for Error {
    fn from(fault: WitnessFault) -> Self {
        Self::new(ErrorKind::Invalid, fault)
    }
}
