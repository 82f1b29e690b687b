//! A formula in memory.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};

use tilesat_cnf::dimacs::{Optimum, SolverReport};
use tilesat_cnf::{Cnf, Lit, Sink};
use tilesat_model::{Name, Puzzle};
use tilesat_proof::export::{ClauseDigest, FormulaFile, Header, parse_named};
use tilesat_solve::Solver;

use super::decoding::{conclude, read_output, refuted};
use super::request::{Built, Group, Request};
use crate::{Answer, Error, Instance, Options, Result};

/// Clauses, and what their models mean. Literals are as in DIMACS: `3` is variable 3, and `-3` its negation.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(super) file: FormulaFile,
    /// What names are checked against. Unlike the header's, it has all its words.
    puzzle: Puzzle,
    by_name: HashMap<String, Lit>,
    groups: Vec<Group>,
}

/// The formula of an instance, which must be a yes-or-no question unless MaxSAT is asked for.
pub fn compile(instance: &Instance, request: &Request, options: &Options) -> Result<Formula> {
    let mut formula = Cnf::default();
    let Built { header, groups, .. } = request.build(instance, options, &mut formula)?;
    Ok(Formula {
        puzzle: instance.puzzle.clone(),
        groups,
        ..Formula::of(FormulaFile::new(header, formula))
    })
}

fn numbers(lits: &[Lit]) -> Vec<i32> {
    lits.iter().map(|lit| lit.to_dimacs()).collect()
}

impl Formula {
    pub(super) fn of(file: FormulaFile) -> Self {
        let named = file
            .header
            .naming
            .iter()
            .flat_map(|naming| &naming.variables);
        let by_name = named
            .map(|(variable, name)| (name.clone(), *variable))
            .collect();
        Self {
            puzzle: file.header.instance.puzzle.clone(),
            by_name,
            groups: Vec::new(),
            file,
        }
    }

    /// Reads a DIMACS or WCNF file that tilesat wrote, which may be packed with gzip or xz. Messages call it `name`.
    pub fn read_dimacs(name: &str, input: impl BufRead) -> Result<Self> {
        Ok(Self::of(parse_named(name, Ok(input), |input| {
            FormulaFile::parse(input)
        })?))
    }

    /// Writes DIMACS or WCNF, with the header that [`read_dimacs`](Self::read_dimacs) and `tilesat decode` need.
    pub fn write_dimacs(&self, mut output: impl Write) -> io::Result<()> {
        let (header, formula) = (
            Header {
                complete: self.is_complete(),
                ..self.file.header.clone()
            },
            &self.file.formula,
        );
        header.write_with(&mut output, &ClauseDigest::of(formula), |sink| {
            formula.replay(sink).map_err(io::Error::other)
        })
    }

    /// The question, with its playable words written out.
    pub fn instance(&self) -> &Instance {
        &self.file.header.instance
    }

    /// The name of its encoding.
    pub fn encoding(&self) -> &str {
        &self.file.header.encoding.name
    }

    /// The variables are those from 1 to this.
    pub fn variables(&self) -> u32 {
        self.file.formula.size().variables
    }

    /// The clauses, in order. In MaxSAT these are the hard ones.
    pub fn clauses(&self) -> impl Iterator<Item = Vec<i32>> {
        self.file.formula.clauses().map(numbers)
    }

    /// The soft clauses of MaxSAT, each after its weight.
    pub fn soft_clauses(&self) -> impl Iterator<Item = (u64, Vec<i32>)> {
        self.file
            .header
            .soft
            .iter()
            .flatten()
            .map(|soft| (soft.weight, numbers(&soft.clause)))
    }

    /// Its size as it was compiled, by kind of constraint. A formula from a file has no groups.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Each variable that has a name. Only a [faithful](Request::faithful) formula has any.
    pub fn names(&self) -> impl Iterator<Item = (i32, &str)> {
        let named = self
            .file
            .header
            .naming
            .iter()
            .flat_map(|naming| &naming.variables);
        named.map(|(variable, name)| (variable.to_dimacs(), name.as_str()))
    }

    /// The literal of a name such as `move(1,L)` or `-word(cat)`. One that no solution can make true is always false.
    pub fn literal(&self, name: &str) -> Result<i32> {
        let condition = tilesat_formats::condition(name, &self.puzzle).map_err(Error::bad_input)?;
        let unnamed = || {
            Error::bad_input("only a faithful formula has named variables; compile it as faithful")
        };
        let never = self.file.header.naming.as_ref().ok_or_else(unnamed)?.never;
        let out_of_reach = never.is(!matches!(condition.name, Name::Empty(_)));
        Ok(self
            .by_name
            .get(&condition.name.to_string())
            .unwrap_or(&out_of_reach)
            .is(condition.holds)
            .to_dimacs())
    }

    /// The variables on which the models are the solutions, one to one, if it is faithful.
    pub fn projection(&self) -> Option<Vec<i32>> {
        self.file
            .header
            .naming
            .as_ref()
            .map(|naming| numbers(&naming.projection))
    }

    /// Which variables stand for which tiles or moves: the JSON of a DIMACS header's `map`.
    pub fn variable_map(&self) -> String {
        serde_json::to_string(&self.file.header.map).expect("a map has a JSON form")
    }

    /// Whether a refutation means `no`: the formula is not narrowed, and not edited.
    pub fn is_complete(&self) -> bool {
        self.file.header.complete && self.file.cubes.is_none() && self.file.edit().is_none()
    }

    /// A variable that is in no clause yet.
    pub fn new_variable(&mut self) -> i32 {
        self.file.formula.fresh().to_dimacs()
    }

    /// Adds a clause. The formula then no longer stands for its instance, and so is not complete.
    pub fn add_clause(&mut self, clause: &[i32]) -> Result<()> {
        let clause: Vec<Lit> = self.literals(clause)?;
        (&mut self.file.formula as &mut dyn Sink).clause(clause);
        Ok(())
    }

    /// Turns the true literals of a model into a verified answer. A variable that is left out is false.
    pub fn decode(&self, model: &[i32]) -> Result<Answer> {
        conclude(
            &self.file,
            SolverReport::Satisfiable(self.literals(model)?).into(),
        )
    }

    /// The same for a model that a MaxSAT solver calls optimal, which is taken on trust.
    pub fn decode_optimum(&self, model: &[i32]) -> Result<Answer> {
        conclude(
            &self.file,
            Optimum {
                claim: SolverReport::Satisfiable(self.literals(model)?),
                is_proved: true,
                cost: None,
            },
        )
    }

    /// The answer if a solver has refuted the clauses, which is taken on trust. It is `no` only if the formula is complete.
    pub fn refuted(&self) -> Answer {
        refuted(&self.file)
    }

    /// Turns what a SAT or MaxSAT solver printed into a verified answer. Messages call it `name`.
    pub fn decode_output(&self, name: &str, output: impl BufRead) -> Result<Answer> {
        let said = read_output(
            &self.file.formula,
            self.file.header.soft.is_some(),
            name,
            Ok(output),
        )?;
        conclude(&self.file, said).map_err(|error| error.at(name))
    }

    /// Solves these clauses and no others, with the solver and within the limits of `options`. Soft ones play no part.
    pub fn solve(&self, options: &Options) -> Result<Answer> {
        let (session, recipe) = (options.session(), self.file.header.encoding.recipe());
        let mut solver = Solver::new(
            &session,
            recipe.map(|recipe| recipe.branching()).unwrap_or_default(),
        );
        match self
            .file
            .formula
            .replay(&mut solver)
            .map_err(Into::into)
            .and_then(|()| solver.model(&[]))
        {
            Ok(model) => conclude(
                &self.file,
                model
                    .map_or(SolverReport::Unsatisfiable, SolverReport::Satisfiable)
                    .into(),
            ),
            Err(error) => Ok(Answer::unknown(
                Some(self.instance()),
                &session.limit_reached(error)?,
            )),
        }
    }

    fn literals<T: FromIterator<Lit>>(&self, numbers: &[i32]) -> Result<T> {
        let variables = self.variables();
        let literal = |&number: &i32| {
            let known = Lit::from_dimacs(number.into()).filter(|lit| lit.variable() <= variables);
            known.ok_or_else(|| {
                Error::bad_input(format!(
                    "{number} is no literal of a formula of {variables} variables"
                ))
            })
        };
        numbers.iter().map(literal).collect()
    }
}
