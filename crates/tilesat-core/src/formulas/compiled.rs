//! A formula in memory.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};

use tilesat_cnf::dimacs::{Optimum, SolverReport};
use tilesat_cnf::{Cnf, Lit, Sink};
use tilesat_model::{Name, Puzzle};
use tilesat_proof::export::{ClauseDigest, FormulaFile, Header, parse_named};
use tilesat_runtime::Failure;
use tilesat_solve::{Session, SessionSolver};

use super::decoding::{
    answer_to_refutation, answer_to_report, read_maxsat_output, read_output, read_sat_output,
};
use super::quantified::answer_to_qbf_report;
use super::request::{BuiltFormula, Group, Request};
use crate::real_game::real_game;
use crate::{Answer, Error, Instance, Options, Result};
use tilesat_cnf::dimacs::read_qbf_report;

/// Clauses, and what their models mean. Literals are as in DIMACS: `3` is variable 3, and `-3` its
/// negation.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(super) file: FormulaFile,
    /// What names are checked against. Unlike the header's puzzle, it has all its words.
    puzzle: Puzzle,
    by_name: HashMap<String, Lit>,
    groups: Vec<Group>,
}

/// The formula of an instance, which must be a yes-or-no question unless MaxSAT is asked for.
pub fn compile(instance: &Instance, request: &Request, options: &Options) -> Result<Formula> {
    let mut clauses = Cnf::default();
    let BuiltFormula { header, groups, .. } = request.build(instance, options, &mut clauses)?;

    let mut formula = Formula::from_file(FormulaFile::new(header, clauses));
    formula.puzzle = instance.puzzle.clone();
    formula.groups = groups;
    Ok(formula)
}

impl Formula {
    pub(super) fn from_file(file: FormulaFile) -> Self {
        let mut by_name = HashMap::new();
        for (variable, name) in named_variables(&file.header) {
            by_name.insert(name.clone(), *variable);
        }

        Self {
            puzzle: file.header.instance.puzzle.clone(),
            by_name,
            groups: Vec::new(),
            file,
        }
    }

    /// Reads a DIMACS or WCNF file that tilesat wrote, which may be packed with gzip or xz.
    /// Messages call it `name`.
    pub fn read_dimacs(name: &str, input: impl BufRead) -> Result<Self> {
        let file = parse_named(name, Ok(input), |input| FormulaFile::parse(input))?;
        Ok(Self::from_file(file))
    }

    /// Writes DIMACS or WCNF, with the header that [`read_dimacs`](Self::read_dimacs) and
    /// `tilesat decode` need.
    pub fn write_dimacs(&self, mut output: impl Write) -> io::Result<()> {
        let mut header = self.file.header.clone();
        header.complete = self.is_complete();

        let formula = &self.file.formula;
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
        self.file.formula.clauses().map(to_dimacs)
    }

    /// The soft clauses of MaxSAT, each after its weight.
    pub fn soft_clauses(&self) -> impl Iterator<Item = (u64, Vec<i32>)> {
        let soft_clauses = self.file.header.soft.iter().flatten();
        soft_clauses.map(|soft| (soft.weight, to_dimacs(&soft.clause)))
    }

    /// Its size as it was compiled, by kind of constraint. A formula from a file has no groups.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Each variable that has a name. Only a [faithful](Request::faithful) formula has any.
    pub fn names(&self) -> impl Iterator<Item = (i32, &str)> {
        let named = named_variables(&self.file.header).iter();
        named.map(|(variable, name)| (variable.to_dimacs(), name.as_str()))
    }

    /// The literal of a name such as `move(1,L)` or `-word(cat)`. One that no solution can make
    /// true is always false.
    pub fn literal(&self, name: &str) -> Result<i32> {
        let condition = tilesat_formats::condition(name, &self.puzzle).map_err(Error::bad_input)?;
        let Some(naming) = &self.file.header.naming else {
            return Err(Error::bad_input(
                "only a faithful formula has named variables; compile it as faithful",
            ));
        };

        if condition.name.count().is_some() {
            return Err(Error::bad_input(format!(
                "{} stands for several names, and has no variable; put it in the instance's clauses",
                condition.name
            )));
        }

        // A name with no variable is a constant. A cell that no tile can reach is always empty, and
        // anything else that has no variable never happens.
        let literal = match self.by_name.get(&condition.name.to_string()) {
            Some(&variable) => variable,
            None if matches!(condition.name, Name::Empty(_)) => !naming.never,
            None => naming.never,
        };
        Ok(literal.is(condition.holds).to_dimacs())
    }

    /// The variables on which the models are the solutions, one to one, if it is faithful.
    pub fn projection(&self) -> Option<Vec<i32>> {
        let naming = self.file.header.naming.as_ref()?;
        Some(to_dimacs(&naming.projection))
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
        let clause = self.checked_literals(clause)?;
        let sink: &mut dyn Sink = &mut self.file.formula;
        sink.clause(clause);
        Ok(())
    }

    /// Turns the true literals of a model into a verified answer. A variable that is left out is
    /// false.
    pub fn decode(&self, model: &[i32]) -> Result<Answer> {
        answer_to_report(&self.file, self.report_of_model(model)?.into())
    }

    /// The same for a model that a MaxSAT solver calls optimal, which is taken on trust.
    pub fn decode_optimum(&self, model: &[i32]) -> Result<Answer> {
        let optimum = Optimum {
            claim: self.report_of_model(model)?,
            is_proved: true,
            cost: None,
        };
        answer_to_report(&self.file, optimum)
    }

    /// The answer if a solver has refuted the clauses, which is taken on trust. It is `no` only if
    /// the formula is complete.
    pub fn refuted(&self) -> Answer {
        answer_to_refutation(&self.file)
    }

    /// Turns what a SAT, MaxSAT or QBF solver printed into a verified answer. Messages call it
    /// `name`.
    pub fn decode_output(&self, name: &str, output: impl BufRead) -> Result<Answer> {
        if let Some(game) = real_game(self.instance()) {
            let report = read_output(name, Ok(output), |input| read_qbf_report(input))?;
            return answer_to_qbf_report(&self.file, game, report).map_err(|error| error.at(name));
        }
        let report = if self.file.header.soft.is_some() {
            read_maxsat_output(name, Ok(output), self.variables())?
        } else {
            read_sat_output(name, Ok(output), self.variables())?.into()
        };
        answer_to_report(&self.file, report).map_err(|error| error.at(name))
    }

    /// Solves these clauses and no others, with the solver and within the limits of `options`. Soft
    /// ones play no part.
    pub fn solve(&self, options: &Options) -> Result<Answer> {
        let session = options.session();
        match self.run_solver(&session) {
            Ok(report) => answer_to_report(&self.file, report.into()),
            Err(failure) => {
                let limit = session.limit_reached(failure)?;
                Ok(Answer::unknown(Some(self.instance()), &limit))
            }
        }
    }

    fn run_solver(&self, session: &Session) -> Result<SolverReport, Failure> {
        let recipe = self.file.header.encoding.recipe();
        let branching = recipe
            .map(|recipe| recipe.branching(&self.puzzle))
            .unwrap_or_default();

        let mut solver = SessionSolver::new(session, branching);
        self.file.formula.replay(&mut solver)?;

        match solver.model(&[])? {
            Some(model) => Ok(SolverReport::Satisfiable(model)),
            None => Ok(SolverReport::Unsatisfiable),
        }
    }

    fn report_of_model(&self, model: &[i32]) -> Result<SolverReport> {
        let assignment = self.checked_literals(model)?.into_iter().collect();
        Ok(SolverReport::Satisfiable(assignment))
    }

    /// Fails on a number that is no literal of this formula.
    fn checked_literals(&self, numbers: &[i32]) -> Result<Vec<Lit>> {
        let variables = self.variables();
        let checked = |&number: &i32| match Lit::from_dimacs(number.into()) {
            Some(literal) if literal.variable() <= variables => Ok(literal),
            _ => Err(Error::bad_input(format!(
                "{number} is no literal of a formula of {variables} variables"
            ))),
        };
        numbers.iter().map(checked).collect()
    }
}

fn named_variables(header: &Header) -> &[(Lit, String)] {
    match &header.naming {
        Some(naming) => &naming.variables,
        None => &[],
    }
}

fn to_dimacs(literals: &[Lit]) -> Vec<i32> {
    literals.iter().map(|literal| literal.to_dimacs()).collect()
}
