//! Compiled formulas, and the list of encodings.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilesat_core::formulas::{self, ENCODINGS, Request};
use tilesat_core::output::names::WrittenFormat;

use crate::call::{Options, exception, log};
use crate::instance::{Answer, Instance};

/// Which formula to compile. Python passes a dict with these keys.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct FormulaRequest {
    faithful: bool,
    complete: bool,
    maxsat: bool,
    encoding: Option<String>,
}

/// A compiled puzzle.
#[pyclass(frozen)]
pub struct Formula {
    formula: Arc<formulas::Formula>,
    instance: Instance,
    written_format: WrittenFormat,
}

#[pymethods]
impl Formula {
    #[new]
    fn new(
        py: Python<'_>,
        instance: &Instance,
        options: &Options,
        wanted: FormulaRequest,
    ) -> PyResult<Self> {
        let mut request = Request::default()
            .faithful(wanted.faithful)
            .complete(wanted.complete)
            .maxsat(wanted.maxsat);
        if let Some(name) = &wanted.encoding {
            request = request.encoding(name);
        }

        let puzzle = instance.0.clone();
        let formula = options.run(py, move |options| {
            formulas::compile(&puzzle, &request, &options)
        })?;

        let written_format = if wanted.maxsat {
            WrittenFormat::Wcnf
        } else {
            WrittenFormat::Cnf
        };
        Ok(Self {
            formula: formula.into(),
            instance: instance.clone(),
            written_format,
        })
    }

    fn encoding(&self) -> &str {
        self.formula.encoding()
    }

    fn is_complete(&self, py: Python<'_>) -> bool {
        py.detach(|| self.formula.is_complete())
    }

    fn variables(&self) -> u32 {
        self.formula.variables()
    }

    fn clauses(&self, py: Python<'_>) -> Vec<Vec<i32>> {
        py.detach(|| self.formula.clauses().collect())
    }

    fn soft_clauses(&self) -> Vec<(u64, Vec<i32>)> {
        self.formula.soft_clauses().collect()
    }

    /// The name, variables and clauses of each group.
    fn groups(&self) -> Vec<(&'static str, u32, u64)> {
        self.formula
            .groups()
            .iter()
            .map(|group| (group.name, group.variables, group.clauses))
            .collect()
    }

    fn names(&self) -> Vec<(i32, &str)> {
        self.formula.names().collect()
    }

    fn projection(&self) -> Option<Vec<i32>> {
        self.formula.projection()
    }

    fn literal(&self, name: &str) -> PyResult<i32> {
        self.formula.literal(name).map_err(exception)
    }

    fn decode(&self, py: Python<'_>, model: Vec<i32>, is_optimal: bool) -> PyResult<Answer> {
        let answer = py.detach(|| {
            if is_optimal {
                self.formula.decode_optimum(&model)
            } else {
                self.formula.decode(&model)
            }
        });
        match answer {
            Ok(answer) => Ok(self.instance.answer(answer)),
            // The model is the caller's argument, so a false one is no failure of a solver.
            Err(error) => Err(PyValueError::new_err(error.to_string())),
        }
    }

    fn refuted(&self, py: Python<'_>) -> Answer {
        self.instance.answer(py.detach(|| self.formula.refuted()))
    }

    fn write(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.formula.save(&path))?;
        if let Some(notice) = self.written_format.misnamed(&path) {
            log(py, &notice)?;
        }
        Ok(())
    }
}

/// The name, kind and summary of each encoding.
#[pyfunction]
pub fn encodings() -> Vec<(&'static str, String, &'static str)> {
    let mut encodings = Vec::new();
    for encoding in ENCODINGS {
        let kind = encoding.strength.to_string();
        encodings.push((encoding.name, kind, encoding.summary));
    }
    encodings
}
