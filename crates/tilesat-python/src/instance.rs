//! Instances, and what can be done with one.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilesat_core::formulas::{self, Certification};
use tilesat_core::input::{Claim, Reader, Source};
use tilesat_core::pictures::{self, PictureFormat};
use tilesat_core::reductions::{self, Problem};
use tilesat_core::{ErrorKind, Outcome};

use crate::call::{Options, exception};

/// Whether something is valid, or `None` if it could not be checked in full; and why.
type Check = (Option<bool>, String);

/// A puzzle that has been read.
#[pyclass(frozen)]
#[derive(Clone)]
pub struct Instance(pub Arc<tilesat_core::Instance>);

/// An answer, with the puzzle that it is about.
#[pyclass(frozen)]
pub struct Answer {
    /// Its JSON.
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    instance: Instance,
    answer: tilesat_core::Answer,
}

#[pymethods]
impl Answer {
    /// Its JSON together with any strategy.
    fn whole_json(&self) -> PyResult<String> {
        let mut json = Vec::new();
        self.answer.write_strategy(&mut json)?;
        Ok(String::from_utf8(json)?)
    }

    /// The text that the command prints.
    fn describe(&self) -> String {
        let has_colour = false;
        pictures::describe(self.instance.inner(), &self.answer, has_colour)
    }
}

impl Instance {
    /// An answer to this instance, for Python.
    pub fn answer(&self, answer: tilesat_core::Answer) -> Answer {
        Answer {
            json: answer.to_json(),
            instance: self.clone(),
            answer,
        }
    }

    fn inner(&self) -> &tilesat_core::Instance {
        &self.0
    }

    fn read_claim(&self, text: String) -> tilesat_core::Result<Claim> {
        Claim::read(&Source::new("the answer", text), self.inner())
    }

    /// Does `work` on this instance, while Python is free.
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        options: &Options,
        work: impl FnOnce(&Self, tilesat_core::Options) -> tilesat_core::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let instance = self.clone();
        options.run(py, move |options| work(&instance, options))
    }
}

#[pymethods]
impl Instance {
    #[new]
    fn new(py: Python<'_>, json: String) -> PyResult<Self> {
        let source = Source::flag("the instance", json);
        let read = move |options| Reader::default().instance(Some(&source), &options);

        let instance = Options::default().run(py, read)?;
        Ok(Self(instance.into()))
    }

    fn solve(
        &self,
        py: Python<'_>,
        options: &Options,
        proof: Option<PathBuf>,
        encoding: Option<String>,
        stats: bool,
    ) -> PyResult<Answer> {
        self.run(py, options, move |instance, mut options| {
            if let Some(folder) = proof {
                options = options.proof_folder(folder);
            }
            if let Some(name) = encoding {
                options = options.encoding(&name);
            }

            let mut answer = tilesat_core::solve(instance.inner(), &options)?;
            if stats {
                answer = answer.showing_statistics();
            }
            Ok(instance.answer(answer))
        })
    }

    fn count(
        &self,
        py: Python<'_>,
        options: &Options,
        at_most: Option<u64>,
        proof: Option<PathBuf>,
    ) -> PyResult<Answer> {
        self.run(py, options, move |instance, mut options| {
            if let Some(folder) = proof {
                options = options.proof_folder(folder);
            }

            let answer = tilesat_core::count(instance.inner(), at_most, &options)?;
            Ok(instance.answer(answer))
        })
    }

    /// The solutions, and whether that is all that were asked for.
    fn solutions(
        &self,
        py: Python<'_>,
        options: &Options,
        at_most: Option<usize>,
    ) -> PyResult<(Vec<Answer>, bool)> {
        let wanted = at_most.unwrap_or(usize::MAX);
        self.run(py, options, move |instance, options| {
            let mut found = Vec::new();
            let summary = tilesat_core::solve_all(instance.inner(), &options, |answer| {
                found.push(instance.answer(answer));
                if found.len() < wanted {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;

            // Even if none is wanted, the search stops only after the first.
            found.truncate(wanted);
            let is_whole = summary.exact() == Some(true) || found.len() == wanted;
            Ok((found, is_whole))
        })
    }

    fn verify(&self, py: Python<'_>, answer: String) -> PyResult<Check> {
        self.run(py, &Options::default(), |instance, _| {
            let claim = instance.read_claim(answer)?;
            if claim.verdict() != Outcome::Yes {
                return Ok((None, "the rules alone can judge only a yes".into()));
            }

            match claim.verify(instance.inner()) {
                Ok(_) => Ok((Some(true), "it obeys every rule".into())),
                Err(error) if error.violation() == Some(&tilesat_core::Violation::NoStrategy) => {
                    Ok((None, error.to_string()))
                }
                Err(error) if error.kind() == ErrorKind::Invalid => {
                    Ok((Some(false), error.to_string()))
                }
                Err(error) => Err(error),
            }
        })
    }

    fn render(&self, py: Python<'_>, answer: Option<String>, is_page: bool) -> PyResult<String> {
        let format = if is_page {
            PictureFormat::Html
        } else {
            PictureFormat::Svg
        };

        self.run(py, &Options::default(), move |instance, _| {
            let Some(answer) = answer else {
                return pictures::render(instance.inner(), None, format);
            };
            let claim = instance.read_claim(answer)?;
            pictures::render_claim(instance.inner(), &claim, format)
        })
    }

    fn advise(&self, py: Python<'_>) -> PyResult<Option<char>> {
        self.run(py, &Options::default(), |instance, _| {
            Ok(tilesat_core::advise(instance.inner())?.map(tilesat_core::Move::letter))
        })
    }

    fn lift(&self, answer: String) -> PyResult<String> {
        let claim = self.read_claim(answer).map_err(exception)?;
        let Some(solution) = claim.solution() else {
            return Err(PyValueError::new_err("the answer is not a yes"));
        };

        let witness = reductions::lift(self.inner(), solution).map_err(exception)?;
        Ok(witness.to_string())
    }
}

/// The JSON of the puzzle for an X3C problem or a DIMACS formula.
#[pyfunction]
pub fn reduce(py: Python<'_>, is_formula: bool, text: String) -> PyResult<String> {
    let source = Source::new("the problem", text);
    Options::default().run(py, move |_| {
        let problem = if is_formula {
            Problem::read_dimacs(&source)?
        } else {
            Problem::read_x3c(&source)?
        };
        Ok(problem.reduce().to_json())
    })
}

/// Checks the certificate in a folder.
#[pyfunction]
pub fn certify(
    py: Python<'_>,
    folder: PathBuf,
    instance: Option<&Instance>,
    options: &Options,
) -> PyResult<Check> {
    let instance = instance.cloned();
    let certification = options.run(py, move |options| {
        let instance = instance.as_ref().map(Instance::inner);
        formulas::certify_with(&folder, instance, &options)
    })?;

    Ok(match certification {
        Certification::Valid(lines) => (Some(true), lines.join("; ")),
        Certification::Partial(lines) => (None, lines.join("; ")),
        Certification::Invalid(reason) => (Some(false), reason),
    })
}
