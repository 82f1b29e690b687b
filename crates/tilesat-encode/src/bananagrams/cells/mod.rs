//! The formulas that know about positions, and so take every rule.
//!
//! Each cell of a [`Region`] is empty or reads as one letter. The formulas differ in how they say that
//! every run is a word: by a variable for each word on each span, or by an automaton for each line.

mod connectedness;
mod grid;
mod lines;
mod names;
mod objectives;
mod placements;
mod region;
mod symmetry;

use tilesat_cnf::Sink;
use tilesat_model::HandRule;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

use super::rules::WordUses;
use crate::{Encoded, MAX_CLAUSES};
use grid::CellGrid;
use placements::Covers;
pub(super) use region::Purpose;
use region::Region;

/// The rules that these formulas state.
pub(super) const RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::Shape,
    HandRule::Fixed,
    HandRule::AreaBound,
    HandRule::WordBound,
    HandRule::MoveBound,
    HandRule::Dumping,
    HandRule::Interlock,
    HandRule::WordClauses,
    HandRule::CellClauses,
    HandRule::MostlyFamiliar,
];

/// Whether a formula leaves out the transposes of its solutions, where those are solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Transposes {
    Kept,
    LeftOut,
}

/// `bananagrams-cells`, on the cells that `reach` tiles can get to.
pub(super) fn encode_cells(
    problem: &Problem,
    reach: Option<usize>,
    transposes: Transposes,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let grid = CellGrid::new(
        problem,
        Region::new(problem, Purpose::Decide { reach }),
        sink,
    );
    let mut uses = WordUses::new(problem);

    let covers = grid.place_words(&mut uses, sink)?;
    grid.obey_rules_about_words(&uses, sink);
    grid.spell_every_run(&covers, sink)?;
    grid.use_the_hand(sink);
    grid.tie_down(sink);
    grid.connect(sink)?;
    grid.bound_objective(sink);
    if transposes == Transposes::LeftOut {
        grid.exclude_transposes(sink);
    }

    let complete = reach.is_none_or(|reach| reach >= grid.region.loose_tiles());
    Ok(Encoded {
        complete,
        ..grid.into_encoded(&covers)
    })
}

/// `bananagrams-lines`.
pub(super) fn encode_lines(problem: &Problem, sink: &mut dyn Sink) -> Result<Encoded, Failure> {
    encode_lines_connecting_if(connectedness::may_fall_apart, problem, sink)
}

/// Version 1 of `bananagrams-lines`, which certificates may hold. It takes a full region to be
/// connected even where standing tiles leave gaps in it. That only adds models, so its UNSAT is a `no`.
pub(super) fn encode_first_lines(
    problem: &Problem,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let is_needed = |problem: &Problem, region: &Region| {
        region.has_holes(problem) || problem.hand.shape.is_some()
    };
    encode_lines_connecting_if(is_needed, problem, sink)
}

fn encode_lines_connecting_if(
    is_needed: fn(&Problem, &Region) -> bool,
    problem: &Problem,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let grid = CellGrid::new(problem, Region::new(problem, Purpose::DECIDE), sink);
    let mut uses = WordUses::new(problem);

    grid.spot_words(&mut uses, sink)?;
    grid.obey_rules_about_words(&uses, sink);
    grid.read_lines(sink)?;
    grid.use_the_hand(sink);
    grid.tie_down(sink);
    if is_needed(problem, &grid.region) {
        grid.connect(sink)?;
    }
    grid.bound_objective(sink);
    grid.exclude_transposes_by_corner(sink);

    Ok(grid.into_encoded(&Covers::new()))
}

/// `bananagrams-named`, with the objective as soft clauses if the purpose is to optimise.
pub(super) fn encode_named(
    problem: &Problem,
    purpose: Purpose,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let problem = &problem.with_empty_grid();
    let grid = CellGrid::new(problem, Region::new(problem, purpose), sink);
    let mut uses = WordUses::of_every_word(problem);

    let covers = grid.place_words(&mut uses, sink)?;
    grid.obey_rules_about_words(&uses, sink);
    grid.spell_every_run(&covers, sink)?;
    grid.use_the_hand(sink);
    grid.tie_down(sink);
    grid.connect(sink)?;
    grid.bound_objective(sink);

    let namer = grid.name_variables(&uses, sink);
    let soft = (purpose == Purpose::Optimise).then(|| namer.soft(grid.costs(sink)));
    Ok(Encoded {
        naming: Some(namer.naming),
        soft,
        ..grid.into_encoded(&covers)
    })
}

/// Roughly how many clauses a formula of placed words has.
pub(super) fn estimate_placements(problem: &Problem, purpose: Purpose) -> u64 {
    estimate(problem, purpose, placements::estimate)
}

/// Roughly how many clauses a formula of line automata has.
pub(super) fn estimate_lines(problem: &Problem) -> u64 {
    estimate(problem, Purpose::DECIDE, lines::estimate)
}

fn estimate(
    problem: &Problem,
    purpose: Purpose,
    clauses_for_runs: fn(&Problem, &Region) -> u64,
) -> u64 {
    let clauses_a_cell = 8 * (problem.size() + 2 * problem.symbols.len()) as u64;

    // A region that is plainly too large is not worth laying out.
    let at_least = Region::least_cells(problem, purpose).saturating_mul(clauses_a_cell);
    if at_least > MAX_CLAUSES / 4 {
        return at_least;
    }

    let region = Region::new(problem, purpose);
    clauses_for_runs(problem, &region) + region.cells.len() as u64 * clauses_a_cell
}
