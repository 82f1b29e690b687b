//! Formulas that leave out given solutions, so that their UNSAT says that there is no other.

use tilesat_cnf::Sink;
use tilesat_model::{Grid, Puzzle, Solution};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

use crate::bananagrams::filling::FillingFormula;
use crate::bananagrams::{self, TwinExcluder};
use crate::{Encoded, Recipe, VariableMap, game2048};

/// Adds clauses to a formula, each lot of which leaves out one solution.
pub struct Excluder {
    /// What is known of the formula before that.
    pub encoded: Encoded,
    kind: ExcluderKind,
}

enum ExcluderKind {
    Grids(TwinExcluder),
    Plays {
        map: game2048::VariableMap,
        columns: usize,
    },
}

impl Excluder {
    /// Writes the formula that `recipe` names into a sink that has no variables yet. It must be
    /// one that has a model for each solution that counts as different.
    pub fn new(puzzle: &Puzzle, recipe: &Recipe, sink: &mut dyn Sink) -> Result<Self, Failure> {
        let cannot_count = || {
            let name = recipe.encoding().name;
            Failure::Unsuitable(format!("{name} does not tell all these solutions apart"))
        };

        let (encoded, kind) = match (puzzle, recipe) {
            (Puzzle::Bananagrams(hand), Recipe::Bananagrams(recipe)) => {
                let problem = Problem::new(hand)?.with_empty_grid();
                let encoded = bananagrams::encode(&problem, recipe, sink)?;
                let Some(VariableMap::Bananagrams(map)) = &encoded.map else {
                    return Err(cannot_count());
                };

                sink.group("listed solutions");
                let kind = ExcluderKind::Grids(TwinExcluder::new(&problem, map, sink));
                (encoded, kind)
            }
            (Puzzle::Game2048(game), Recipe::Game2048(game2048::Recipe::Named { .. })) => {
                let encoded = crate::encode(puzzle, recipe, sink)?;
                let Some(VariableMap::Game2048(map)) = encoded.map.clone() else {
                    return Err(cannot_count());
                };

                let columns = game.board.columns;
                (encoded, ExcluderKind::Plays { map, columns })
            }
            _ => return Err(cannot_count()),
        };

        if !encoded.complete {
            return Err(cannot_count());
        }
        Ok(Self { encoded, kind })
    }

    /// Leaves out a verified solution: a grid with its translations and transposes, or a play with
    /// all that begin so.
    pub fn exclude(&self, solution: &Solution, sink: &mut dyn Sink) {
        match (&self.kind, solution) {
            (ExcluderKind::Grids(twins), Solution::Grid(grid)) => twins.exclude(grid, sink),
            (ExcluderKind::Plays { map, columns }, Solution::Play(play)) => {
                sink.implies_any(map.literals(play, *columns).into_iter().flatten(), []);
            }
            // A solution of the other puzzle is no model anyway.
            _ => {}
        }
    }
}

/// What a formula leaves out.
#[derive(Clone, Copy)]
pub enum Excluded<'a> {
    /// These verified solutions, as [`Excluder::exclude`] does.
    Solutions(&'a [Solution]),
    /// These readings of a box, each just where it lies. Only `bananagrams-filling` takes any.
    Fillings(&'a [Grid]),
}

impl Excluded<'_> {
    /// Whether nothing is left out.
    pub fn is_empty(self) -> bool {
        matches!(self, Self::Solutions([]) | Self::Fillings([]))
    }
}

/// As [`encode`](crate::encode), but UNSAT on a complete formula says only that each solution is
/// among the `excluded`.
pub fn encode_excluding(
    puzzle: &Puzzle,
    recipe: &Recipe,
    excluded: Excluded,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    match (excluded, puzzle) {
        _ if excluded.is_empty() => crate::encode(puzzle, recipe, sink),
        (Excluded::Solutions(solutions), _) => {
            let excluder = Excluder::new(puzzle, recipe, sink)?;
            for solution in solutions {
                sink.checkpoint()?;
                excluder.exclude(solution, sink);
            }
            Ok(excluder.encoded)
        }
        (Excluded::Fillings(grids), Puzzle::Bananagrams(hand)) if *recipe == Recipe::FILLING => {
            let problem = Problem::new(hand)?;
            let (formula, encoded) = encode_filling(&problem, sink)?;
            for grid in grids {
                formula.exclude(&problem, grid, sink)?;
            }
            Ok(encoded)
        }
        (Excluded::Fillings(_), _) => Err(Failure::Unsuitable(format!(
            "{} leaves out no fillings",
            recipe.encoding().name
        ))),
    }
}

/// `bananagrams-filling`, with the numbers of its clauses.
pub fn encode_filling(
    problem: &Problem,
    sink: &mut dyn Sink,
) -> Result<(FillingFormula, Encoded), Failure> {
    let recipe = bananagrams::Recipe::Filling {};
    bananagrams::check_size(problem, &recipe)?;

    let formula = FillingFormula::new(problem, sink)?;
    let encoded = Encoded {
        complete: problem.has_only(recipe.rules()) && !problem.narrowed,
        ..Encoded::default()
    };
    Ok((formula, encoded))
}
