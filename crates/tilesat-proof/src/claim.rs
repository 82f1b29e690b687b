//! What a certificate claims, and the solutions that the claim holds.

use std::collections::HashSet;

use tilesat_formats::{InputError, Source, read_claim, write_claim};
use tilesat_model::{BLANK, Grid, Play, Puzzle, Solution, StatedAnswer, Tile};
use tilesat_verify::{Verified, verify_claim};

use crate::failure::{AuditFailure, invalid};
use crate::files::Files;
use crate::manifest::{Assertion, Manifest};
use crate::names::{ANSWER_FILE, INSTANCE_FILE, SOLUTIONS_FILE};
use crate::questions::{Question, any_other, is_optimised, questions};

/// The largest count that gets a certificate.
pub const MOST_SOLUTIONS: usize = 100_000;

/// What is to be shown of a puzzle.
#[derive(Clone, Debug)]
pub enum Thesis {
    /// It has no solution.
    No,
    /// It has no better solution than this.
    Optimal(Verified),
    /// These are all its solutions, or if it optimises, all its best ones. There is at least one.
    Count(Vec<Verified>),
}

impl Thesis {
    /// The questions that it comes down to.
    pub fn questions(&self, puzzle: &Puzzle) -> Vec<Question> {
        match self {
            Self::No => questions(puzzle, None),
            Self::Optimal(best) => questions(puzzle, Some(best)),
            Self::Count(solutions) => {
                let mut all = Vec::new();
                if is_optimised(puzzle) {
                    all = questions(puzzle, solutions.first());
                }
                all.push(any_other(puzzle, solutions));
                all
            }
        }
    }

    pub(crate) fn assertion(&self) -> Assertion {
        match self {
            Self::No => Assertion::No,
            Self::Optimal(_) => Assertion::Optimal,
            Self::Count(_) => Assertion::Count,
        }
    }

    /// The name and the text of the file that holds its solutions, if it has any.
    pub(crate) fn file(&self) -> Option<(&'static str, String)> {
        match self {
            Self::No => None,
            Self::Optimal(best) => {
                let answer = StatedAnswer {
                    optimal: Some(true),
                    ..best.stated()
                };
                Some((ANSWER_FILE, write_claim(&answer)))
            }
            Self::Count(solutions) => {
                let line = |solution: &Verified| write_claim(&solution.stated());
                let lines: Vec<String> = solutions.iter().map(line).collect();
                Some((SOLUTIONS_FILE, lines.join("\n")))
            }
        }
    }

    /// What `certify` says of it.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::No => format!("claim: {INSTANCE_FILE} has no solution"),
            Self::Optimal(_) => {
                format!(
                    "claim: {ANSWER_FILE}, which obeys the rules, is optimal for {INSTANCE_FILE}"
                )
            }
            Self::Count(solutions) => format!(
                "claim: {INSTANCE_FILE} has a count of exactly {}: the solutions in {SOLUTIONS_FILE} \
                 obey the rules, differ, and are all that count",
                solutions.len()
            ),
        }
    }
}

fn opening_spawns(puzzle: &Puzzle) -> usize {
    match puzzle {
        Puzzle::Game2048(game) => game.opening_spawns as usize,
        Puzzle::Bananagrams(_) => 0,
    }
}

/// The answers that a certificate stores, not yet verified.
pub(crate) fn read_answers(
    files: &dyn Files,
    claim: Assertion,
    puzzle: &Puzzle,
) -> Result<Vec<StatedAnswer>, InputError> {
    match claim {
        Assertion::No => Ok(Vec::new()),
        Assertion::Optimal => Ok(vec![read_claim(&files.text(ANSWER_FILE)?, puzzle)?]),
        Assertion::Count => {
            let whole = files.text(SOLUTIONS_FILE)?;
            let place = files.place(SOLUTIONS_FILE);

            let mut answers = Vec::new();
            for (number, line) in (1..).zip(whole.text.trim_end().lines()) {
                let source = Source::new(format!("{place}, line {number}"), line);
                answers.push(read_claim(&source, puzzle)?);
            }
            Ok(answers)
        }
    }
}

/// Verifies the stored answers, and makes the manifest's claim of them.
pub(crate) fn verify_answers(
    manifest: &Manifest,
    puzzle: &Puzzle,
    answers: &[StatedAnswer],
) -> Result<Thesis, AuditFailure> {
    match (manifest.claim, answers) {
        (Assertion::No, _) => Ok(Thesis::No),
        (Assertion::Optimal, [answer]) => {
            let best = verify_claim(puzzle, answer)
                .map_err(|violation| invalid(format!("{ANSWER_FILE}: {violation}")))?;
            if matches!(puzzle, Puzzle::Bananagrams(_)) && best.value().is_none() {
                return Err(invalid(format!("{INSTANCE_FILE} minimises nothing")));
            }
            Ok(Thesis::Optimal(best))
        }
        (Assertion::Count, [_, ..]) if manifest.count == Some(answers.len()) => {
            verify_counted(puzzle, answers).map(Thesis::Count)
        }
        _ => Err(invalid(format!(
            "{SOLUTIONS_FILE} lists {}, which is not the manifest's count",
            answers.len()
        ))),
    }
}

/// Each must obey the rules, differ from the others, and where that matters be as good as they.
fn verify_counted(
    puzzle: &Puzzle,
    answers: &[StatedAnswer],
) -> Result<Vec<Verified>, AuditFailure> {
    let merit = |solution: &Verified| match solution {
        Verified::Grid(_) => (solution.value(), 0),
        Verified::Play(play) => (solution.value(), play.play().moves.len()),
    };

    let mut solutions: Vec<Verified> = Vec::new();
    let mut seen = HashSet::new();
    for (number, answer) in (1..).zip(answers) {
        let fault = |fault: &str| invalid(format!("{SOLUTIONS_FILE}, line {number}: {fault}"));
        let solution =
            verify_claim(puzzle, answer).map_err(|violation| fault(&violation.to_string()))?;

        let first = solutions.first().unwrap_or(&solution);
        if is_optimised(puzzle) && merit(&solution) != merit(first) {
            return Err(fault("it is not just as good as the first"));
        }
        if answers.len() > 1 && has_open_blank(&solution) {
            return Err(fault("a blank does not say what it stands for"));
        }
        if !seen.insert(Identity::of(
            &solution.to_solution(),
            opening_spawns(puzzle),
        )) {
            return Err(fault("it is an earlier solution again"));
        }
        solutions.push(solution);
    }
    Ok(solutions)
}

fn has_open_blank(solution: &Verified) -> bool {
    let Verified::Grid(grid) = solution else {
        return false;
    };
    grid.grid().tiles.values().any(|tile| tile.symbol == BLANK)
}

/// What two solutions share if they count as one.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    Grid(Grid),
    Play(Play),
}

impl Identity {
    /// A play's first spawns, so many of which are its `opening`, have no order.
    pub fn of(solution: &Solution, opening: usize) -> Self {
        match solution {
            Solution::Grid(grid) => Self::of_grid(grid),
            Solution::Play(play) => {
                let mut play = play.clone();
                play.spawns[..opening].sort_by_key(|spawn| spawn.cell);
                Self::Play(play)
            }
        }
    }

    /// It does not matter where a grid lies, which way round, or which of its tiles are blanks.
    pub fn of_grid(grid: &Grid) -> Self {
        let tiles = grid.tiles.iter();
        let as_read: Grid = tiles
            .map(|(&cell, tile)| (cell, Tile::new(&tile.symbol)))
            .collect();

        let upright = as_read.at_origin();
        Self::Grid(upright.transposed().min(upright))
    }
}
