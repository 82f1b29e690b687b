//! Checking a question that a clausal proof settles: its formula is built again, compared with the
//! stored one, and refuted by the stored proof.

use std::io::ErrorKind;

use tilesat_cnf::clausal::{Format, ProofError, check_proof};
use tilesat_cnf::{Cnf, dimacs};
use tilesat_encode::{Excluded, Recipe, bananagrams};
use tilesat_model::{Cell, Grid, Puzzle, Tile};
use tilesat_runtime::{Failure, IsStopped};

use crate::export::{ClauseDigest, FormulaFile, parse_named};
use crate::failure::{AuditFailure, invalid};
use crate::files::Files;
use crate::judge::GridJudge;
use crate::manifest::RefutedFormula;
use crate::names::{FILLINGS, FORMULA, INSTANCE_FILE};
use crate::questions::Question;
use crate::same_question::difference;

const REBUILT: &str = "was rebuilt and is complete";
const NOT_REBUILT: &str = "was not rebuilt, since this version of its encoding is no longer built";
const TRUSTS_CROSSINGS: &str =
    "taken on trust: the native search for the crossings that can occur, which was run again";

pub(crate) struct FormulaCheck<'a> {
    pub files: &'a dyn Files,
    pub question: &'a Question,
    /// What the manifest says of the formula.
    pub listed: &'a RefutedFormula,
    pub is_stopped: IsStopped<'a>,
}

/// A check that found nothing wrong.
pub(crate) struct CheckedFormula {
    pub was_rebuilt: bool,
    /// What was checked.
    pub lines: Vec<String>,
}

impl FormulaCheck<'_> {
    pub fn run(&self) -> Result<CheckedFormula, AuditFailure> {
        let name = &self.question.name;
        let encoding = &self.listed.encoding;
        let recipe = encoding.recipe();

        // LRAT numbers the clauses, so a proof is checked against the stored formula and not the
        // rebuilt one.
        let input = self.files.open(&self.file(FORMULA));
        let formula = parse_named(&self.place(FORMULA), input, |input| dimacs::read(input))
            .map_err(invalid)?;
        let fillings = self.judged_fillings()?;

        let origin = if let Some(recipe) = &recipe {
            self.compare_with_rebuilt(recipe, &fillings, &formula)?;
            REBUILT
        } else {
            self.check_header()?;
            NOT_REBUILT
        };
        let lemmas = self.check_proofs(&formula)?;

        let encoding = format!("{} {}", encoding.name.escape_debug(), encoding.version);
        let clauses = formula.size().clauses;
        let mut lines = vec![
            format!("{name}: the formula ({encoding}) {origin}"),
            format!("{name}: the proof refutes its {clauses} clauses in {lemmas} lemmas"),
        ];
        if !fillings.is_empty() {
            lines.push(format!(
                "{name}: each of the {} fillings that it leaves out is a listed solution, or breaks \
                 a rule",
                fillings.len()
            ));
        }
        if recipe == Some(Recipe::Bananagrams(bananagrams::Recipe::Crossings {})) {
            lines.push(format!("{name}: {TRUSTS_CROSSINGS}"));
        }

        Ok(CheckedFormula {
            was_rebuilt: recipe.is_some(),
            lines,
        })
    }

    fn file(&self, ending: &str) -> String {
        format!("{}.{ending}", self.question.name)
    }

    fn place(&self, ending: &str) -> String {
        self.files.place(&self.file(ending))
    }

    /// The fillings that the formula leaves out, none of which may be a new solution.
    fn judged_fillings(&self) -> Result<Vec<Grid>, AuditFailure> {
        let (Some(count), Puzzle::Bananagrams(hand)) =
            (self.listed.fillings, &self.question.puzzle)
        else {
            return Ok(Vec::new());
        };
        let place = self.place(FILLINGS);
        let judge = GridJudge::new(hand, &self.question.known)
            .map_err(|fault| invalid(format!("{place}: {fault}")))?;
        let source = self.files.text(&self.file(FILLINGS)).map_err(invalid)?;

        let mut fillings = Vec::new();
        for (number, line) in (1..).zip(source.text.lines()) {
            if (self.is_stopped)() {
                return Err(AuditFailure::Stopped);
            }
            let at_line = |fault: String| invalid(format!("{place}:{number}: {fault}"));

            let cells: Vec<(Cell, String)> =
                serde_json::from_str(line).map_err(|error| at_line(error.to_string()))?;
            let tiles = cells.into_iter();
            let grid: Grid = tiles.map(|(cell, text)| (cell, Tile::new(text))).collect();
            if grid
                .tiles
                .keys()
                .any(|&(row, column)| row < 0 || column < 0)
            {
                return Err(at_line("a cell is outside the box".into()));
            }

            let symbols = grid.tiles.iter();
            judge
                .dismiss(symbols.map(|(&cell, tile)| (cell, tile.symbol.as_str())))
                .map_err(at_line)?;
            fillings.push(grid);
        }

        if fillings.len() != count {
            return Err(invalid(format!("{place}: expected {count} fillings")));
        }
        Ok(fillings)
    }

    /// The `stored` formula must be that of `recipe`, and complete.
    fn compare_with_rebuilt(
        &self,
        recipe: &Recipe,
        fillings: &[Grid],
        stored: &Cnf,
    ) -> Result<(), AuditFailure> {
        let Question { puzzle, known, .. } = self.question;
        let excluded = if *recipe == Recipe::FILLING {
            Excluded::Fillings(fillings)
        } else {
            Excluded::Solutions(known)
        };

        let digest = ClauseDigest::of(stored);
        let problem = match digest.matches_excluding(puzzle, recipe, excluded, self.is_stopped) {
            Ok(Some(encoded)) if encoded.complete => return Ok(()),
            Ok(Some(_)) => "the formula is narrowed, so refuting it proves nothing".into(),
            Ok(None) => format!("this is not the formula of {INSTANCE_FILE}: its clauses differ"),
            Err(Failure::Stopped) => return Err(AuditFailure::Stopped),
            Err(error) => format!("no such formula can be built: {error}"),
        };
        Err(invalid(format!("{}: {problem}", self.place(FORMULA))))
    }

    /// A formula that cannot be built again must at least say that it is one for the question, and
    /// unless it leaves something out, a complete one.
    fn check_header(&self) -> Result<(), AuditFailure> {
        let place = self.place(FORMULA);
        let input = self.files.open(&self.file(FORMULA));
        let stored =
            parse_named(&place, input, |input| FormulaFile::parse(input)).map_err(invalid)?;

        let header = &stored.header;
        if let Some(difference) = difference(&self.question.puzzle, &header.instance.puzzle) {
            return Err(invalid(format!(
                "{place} is about another question: {difference}"
            )));
        }

        let leaves_nothing_out = self.question.known.is_empty() && self.listed.fillings.is_none();
        if leaves_nothing_out && !header.complete {
            return Err(invalid(format!("{place}: the formula is narrowed")));
        }
        Ok(())
    }

    /// A formula may have a proof in each format. All that are there must hold. Returns the lemmas
    /// of the last.
    fn check_proofs(&self, formula: &Cnf) -> Result<u64, AuditFailure> {
        let mut lemmas = None;

        for ending in Format::ALL.map(Format::extension) {
            let proof = self.files.open(&self.file(ending)).map_err(ProofError::Io);
            match proof.and_then(|proof| check_proof(formula, proof, self.is_stopped)) {
                Ok(count) => lemmas = Some(count),
                Err(ProofError::Io(error)) if error.kind() == ErrorKind::NotFound => {}
                Err(ProofError::Stopped) => return Err(AuditFailure::Stopped),
                Err(error) => return Err(invalid(format!("{}: {error}", self.place(ending)))),
            }
        }

        lemmas.ok_or_else(|| {
            let place = self.place(FORMULA);
            invalid(format!("{place} has no .drat or .lrat file beside it"))
        })
    }
}
