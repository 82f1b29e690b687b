//! Instances, and what can be done with one.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilesat_core::formulas::{self, Certification};
use tilesat_core::input::{Claim, Reader, Source};
use tilesat_core::pictures::{self, PictureFormat};
use tilesat_core::reductions::Problem;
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
    fn describe(&self) -> String {
        pictures::describe(&self.instance.0, &self.answer, false)
    }
}

impl Instance {
    pub fn answer(&self, answer: tilesat_core::Answer) -> Answer {
        Answer {
            json: answer.to_json(),
            instance: self.clone(),
            answer,
        }
    }

    fn claim(&self, text: String) -> tilesat_core::Result<Claim> {
        Claim::read(&Source::new("the answer", text), &self.0)
    }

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
        let read = move |options| {
            Reader::default().instance(Some(&Source::flag("the instance", json)), &options)
        };
        Options::default()
            .run(py, read)
            .map(|instance| Self(instance.into()))
    }

    fn solve(
        &self,
        py: Python<'_>,
        options: &Options,
        proof: Option<PathBuf>,
        stats: bool,
    ) -> PyResult<Answer> {
        self.run(py, options, move |own, options| {
            let answer = tilesat_core::solve(
                &own.0,
                &proof
                    .into_iter()
                    .fold(options, tilesat_core::Options::proof_folder),
            )?;
            Ok(own.answer(if stats {
                answer.showing_statistics()
            } else {
                answer
            }))
        })
    }

    fn count(&self, py: Python<'_>, options: &Options, at_most: Option<u64>) -> PyResult<Answer> {
        self.run(py, options, move |own, options| {
            Ok(own.answer(tilesat_core::count(&own.0, at_most, &options)?))
        })
    }

    /// The solutions, and whether that is all that were asked for.
    fn solutions(
        &self,
        py: Python<'_>,
        options: &Options,
        at_most: Option<usize>,
    ) -> PyResult<(Vec<Answer>, bool)> {
        self.run(py, options, move |own, options| {
            let (mut found, most) = (Vec::new(), at_most.unwrap_or(usize::MAX));
            let summary = tilesat_core::solve_all(&own.0, &options, |answer| {
                found.push(own.answer(answer));
                if found.len() < most {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            found.truncate(most);
            let is_whole = summary.exact() == Some(true) || found.len() == most;
            Ok((found, is_whole))
        })
    }

    fn verify(&self, py: Python<'_>, answer: String) -> PyResult<Check> {
        self.run(py, &Options::default(), |own, _| {
            let claim = own.claim(answer)?;
            match claim.verify(&own.0) {
                _ if claim.verdict() != Outcome::Yes => {
                    Ok((None, "the rules alone can judge only a yes".into()))
                }
                Ok(_) => Ok((Some(true), "it obeys every rule".into())),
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
        self.run(py, &Options::default(), move |own, _| match answer {
            Some(answer) => pictures::render_claim(&own.0, &own.claim(answer)?, format),
            None => pictures::render(&own.0, None, format),
        })
    }

    fn lift(&self, answer: String) -> PyResult<String> {
        let claim = self.claim(answer).map_err(exception)?;
        let solution = claim
            .solution()
            .ok_or_else(|| PyValueError::new_err("the answer is not a yes"))?;
        tilesat_core::reductions::lift(&self.0, solution)
            .map(|witness| witness.to_string())
            .map_err(exception)
    }
}

/// The JSON of the puzzle for an X3C problem or a DIMACS formula.
#[pyfunction]
pub fn reduce(py: Python<'_>, is_formula: bool, text: String) -> PyResult<String> {
    let read = if is_formula {
        Problem::read_dimacs
    } else {
        Problem::read_x3c
    };
    Options::default().run(py, move |_| {
        Ok(read(&Source::new("the problem", text))?.reduce().to_json())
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
    let instance = instance.map(|instance| instance.0.clone());
    Ok(
        match options.run(py, move |options| {
            formulas::certify_with(&folder, instance.as_deref(), &options)
        })? {
            Certification::Valid(lines) => (Some(true), lines.join("; ")),
            Certification::Partial(lines) => (None, lines.join("; ")),
            Certification::Invalid(reason) => (Some(false), reason),
        },
    )
}
