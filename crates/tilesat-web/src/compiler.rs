//! A puzzle's formula, and a solver's output on it.
//!
//! The same form always gives the same clauses, so none need be kept between a download and its
//! decoding.

use tilesat_core::formulas::{self, Formula, Request};
use tilesat_core::{Instance, Options, Result};

use crate::protocol::{Compiled, FormulaForm, GroupSize};
use crate::solving::finding;

/// A board too large for the usual encoding, as a reduced one soon is, gets the guided one.
fn compile(instance: &Instance, form: &FormulaForm) -> Result<Formula> {
    let options = Options::default();
    let request = Request::default()
        .complete(form.complete)
        .faithful(form.faithful);

    let usual = formulas::compile(instance, &request, &options);
    match usual {
        Err(error) if !form.faithful && error.to_string().contains("--encoding guided") => {
            formulas::compile(instance, &request.encoding("guided"), &options).or(Err(error))
        }
        _ => usual,
    }
}

pub fn dimacs(instance: &Instance, form: &FormulaForm) -> Result<String> {
    let mut bytes = Vec::new();
    compile(instance, form)?.write_dimacs(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// An empty `output` is not decoded.
pub fn measure_and_decode(
    instance: &Instance,
    form: &FormulaForm,
    output: &str,
) -> Result<Compiled> {
    let formula = compile(instance, form)?;

    let mut groups = Vec::new();
    for group in formula.groups() {
        groups.push(GroupSize {
            name: group.name.to_owned(),
            variables: group.variables,
            clauses: group.clauses,
        });
    }

    let mut decoded = None;
    if !output.is_empty() {
        let answer = formula.decode_output("output", output.as_bytes())?;
        decoded = Some(finding(instance, &answer));
    }

    Ok(Compiled {
        encoding: formula.encoding().to_owned(),
        is_complete: formula.is_complete(),
        groups,
        decoded,
    })
}
