//! A formula in memory.

use std::io::{self, BufRead, Write};

use tilesat_cnf::dimacs::{self, Claim, read_claim};
use tilesat_cnf::{Assignment, Cnf, Lit, Sink};
use tilesat_encode::export_recipe;
use tilesat_export::{ClauseDigest, Edit, FormulaFile, Header, build, parse_named, stored_form, word_list_hash};
use tilesat_model::{Evidence, Puzzle};
use tilesat_solve::{Solver, Verdict};

use crate::answer::Subject;
use crate::{Answer, Error, Instance, Options, Result};

/// Clauses, and what their models mean. Literals are as in DIMACS: `3` is variable 3, and `-3` its negation.
#[derive(Clone, Debug)]
pub struct Formula(pub(super) FormulaFile);

/// The formula of a yes-or-no instance. A large hand gets a narrowed one, which the seed varies, unless `complete` is set.
pub fn compile(instance: &Instance, complete: bool, options: &Options) -> Result<Formula> {
    let (stored, session) = (stored_form(instance), options.session());
    let recipe = export_recipe(&stored.puzzle, complete, session.options.seed)?;
    let (formula, encoded) = build(&stored.puzzle, &recipe, &|| session.stop.is_set())?;
    Ok(Formula(FormulaFile::new(Header::new(stored, word_list_hash(&instance.puzzle), &recipe, encoded), formula)))
}

impl Formula {
    /// Reads a DIMACS file that tilesat wrote. Messages call it `name`.
    pub fn read_dimacs(name: &str, input: impl BufRead) -> Result<Self> {
        Ok(Self(parse_named(name, Ok(input), |input| FormulaFile::parse(input))?))
    }

    /// Writes DIMACS, with the header that [`read_dimacs`](Self::read_dimacs) and `tilesat decode` need.
    pub fn write_dimacs(&self, mut output: impl Write) -> io::Result<()> {
        let header = Header { complete: self.is_complete(), ..self.0.header.clone() };
        header.write_sealed(&mut output, &ClauseDigest::of(&self.0.formula), &[])?;
        dimacs::write(output, &self.0.formula, &[])
    }

    /// The question, with its playable words written out.
    pub fn instance(&self) -> &Instance {
        &self.0.header.instance
    }

    /// The variables are those from 1 to this.
    pub fn variables(&self) -> u32 {
        self.0.formula.size().variables
    }

    /// The clauses, in order.
    pub fn clauses(&self) -> impl Iterator<Item = Vec<i32>> {
        self.0.formula.clauses().map(|clause| clause.iter().map(|lit| lit.to_dimacs()).collect())
    }

    /// Which variables stand for which tiles or moves: the JSON of a DIMACS header's `map`.
    pub fn variable_map(&self) -> String {
        serde_json::to_string(&self.0.header.map).expect("a map has a JSON form")
    }

    /// Whether a refutation means `no`: the formula is not narrowed, and not edited.
    pub fn is_complete(&self) -> bool {
        self.0.header.complete && self.0.cubes.is_none() && self.0.edit().is_none()
    }

    /// A variable that is in no clause yet.
    pub fn new_variable(&mut self) -> i32 {
        self.0.formula.fresh().to_dimacs()
    }

    /// Adds a clause. Encodings leave out solutions that others stand for, so the formula is then no longer complete.
    pub fn add_clause(&mut self, clause: &[i32]) -> Result<()> {
        let clause: Vec<Lit> = self.literals(clause)?;
        (&mut self.0.formula as &mut dyn Sink).clause(clause);
        Ok(())
    }

    /// Turns the true literals of a model into a verified answer. A variable that is left out is false.
    pub fn decode(&self, model: &[i32]) -> Result<Answer> {
        self.conclude(Claim::Satisfiable(self.literals(model)?))
    }

    /// The answer if a solver has refuted the clauses, which is taken on trust. It is `no` only if the formula is complete.
    pub fn refuted(&self) -> Answer {
        Subject::of(self.instance()).answer(&self.refutation(), false)
    }

    /// Turns what a solver printed into a verified answer. Messages call it `name`.
    pub fn decode_output(&self, name: &str, output: impl BufRead) -> Result<Answer> {
        self.conclude(read_output(&self.0.formula, name, Ok(output))?).map_err(|error| error.at(name))
    }

    /// Solves these clauses and no others, with the solver and within the limits of `options`.
    pub fn solve(&self, options: &Options) -> Result<Answer> {
        let (session, recipe) = (options.session(), self.0.header.encoding.recipe());
        let mut solver = Solver::new(&session, recipe.map(|recipe| recipe.branching()).unwrap_or_default());
        match self.0.formula.replay(&mut solver).map_err(Into::into).and_then(|()| solver.model(&[])) {
            Ok(model) => self.conclude(model.map_or(Claim::Unsatisfiable, Claim::Satisfiable)),
            Err(error) => Ok(Answer::unknown(Some(self.instance()), &session.limit_reached(error)?)),
        }
    }

    fn literals<T: FromIterator<Lit>>(&self, numbers: &[i32]) -> Result<T> {
        let variables = self.variables();
        let literal = |&number: &i32| {
            let known = Lit::from_dimacs(number.into()).filter(|lit| lit.variable() <= variables);
            known.ok_or_else(|| {
                Error::bad_input(format!("{number} is no literal of a formula of {variables} variables"))
            })
        };
        numbers.iter().map(literal).collect()
    }

    fn conclude(&self, claim: Claim) -> Result<Answer> {
        let verdict = match claim {
            Claim::Satisfiable(model) => {
                check_model(&self.0.formula, &model)?;
                decode_model(&self.0.header, &model).or_else(|error| match self.0.edit() {
                    Some(edit @ Edit::Clauses) => Ok(unknown(&format!("{edit}, and its model is no solution"))),
                    _ => Err(error),
                })?
            }
            Claim::Unsatisfiable => self.refutation(),
            Claim::Unknown => unknown("the solver gave up"),
            Claim::Silent => {
                return Err(Error::solver_failed("it holds no verdict, such as a line \"s UNSATISFIABLE\""));
            }
        };
        Ok(Subject::of(self.instance()).answer(&verdict, false))
    }

    fn refutation(&self) -> Verdict {
        if self.0.cubes.is_some() {
            unknown("the cubes are refuted; join checks that they cover")
        } else if !self.0.header.complete {
            unknown("the solver refuted a narrowed formula, which leaves the puzzle open")
        } else if let Some(edit) = self.0.edit() {
            unknown(&format!("{edit}, so refuting it leaves the puzzle open"))
        } else {
            Verdict::No { evidence: Evidence::Solver, reason: "the solver refuted a complete formula".into() }
        }
    }
}

fn unknown(reason: &str) -> Verdict {
    Verdict::Unknown { reason: reason.into() }
}

/// An output that cannot be read is bad input. One that is read and wrong is the solver's failure.
pub(super) fn read_output(formula: &Cnf, name: &str, output: io::Result<impl BufRead>) -> Result<Claim> {
    let mut is_open = false;
    let claim = parse_named(name, output, |input| {
        is_open = input.fill_buf().is_ok();
        read_claim(input, formula.size().variables)
    });
    claim.map_err(|error| if is_open { Error::solver_failed(error) } else { error.into() })
}

pub(super) fn check_model(formula: &Cnf, model: &Assignment) -> Result<()> {
    match formula.first_false_clause(model) {
        Some(index) => Err(Error::solver_failed(format!("the model is false: it breaks clause {}", index + 1))),
        None => Ok(()),
    }
}

pub(super) fn decode_model(header: &Header, model: &Assignment) -> Result<Verdict> {
    let Header { instance: Instance { puzzle, .. }, map, .. } = header;
    let Some(map) = map else { return Ok(unknown("this formula can only refute, so a model shows nothing")) };
    let optimal = matches!(puzzle, Puzzle::Game2048(_)).then_some(false);
    Ok(Verdict::Yes { solution: tilesat_solve::decode(puzzle, map, model)?, optimal })
}
