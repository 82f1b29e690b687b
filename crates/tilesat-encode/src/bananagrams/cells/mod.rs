//! The formulas that know about positions, and so take every rule.
//!
//! Each cell of a [`Region`] is empty or reads as one letter. The formulas differ in how they say
//! that every run is a word: by a variable for each word on each span, or by an automaton for each
//! line.

mod choices;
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

use super::map::VariableMap;
use super::word_uses::WordUses;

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
    HandRule::RepeatedWords,
    HandRule::LeftOutWords,
    HandRule::WordClauses,
    HandRule::CellClauses,
    HandRule::MostlyFamiliar,
];

/// `bananagrams-cells`, on the cells that `reach` tiles can get to.
pub(super) fn encode_cells(
    problem: &Problem,
    reach: Option<usize>,
    break_symmetry: bool,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let grid = CellGrid::new(problem, Purpose::Decide { reach }, sink);
    let mut uses = WordUses::new(problem);

    let covers = grid.place_words(&mut uses, sink)?;
    grid.obey_rules_about_words(&uses, sink);
    grid.spell_every_run(&covers, sink)?;
    grid.use_the_hand(sink);
    grid.fix_position(sink);
    grid.connect(sink)?;
    grid.bound_objective(sink);
    if break_symmetry {
        grid.exclude_transposes(sink);
    }

    let has_every_cell = reach.is_none_or(|reach| reach >= grid.region.loose_tiles());
    Ok(Encoded {
        complete: has_every_cell && !problem.narrowed,
        ..encoded(grid, &covers)
    })
}

/// `bananagrams-lines`.
pub(super) fn encode_lines(problem: &Problem, sink: &mut dyn Sink) -> Result<Encoded, Failure> {
    let grid = spell_by_lines(problem, sink)?;
    if grid.may_fall_apart() {
        grid.connect(sink)?;
    }
    grid.bound_objective(sink);
    grid.exclude_transposes_by_corner(sink);

    Ok(encoded(grid, &Covers::new()))
}

/// Version 1 of `bananagrams-lines`, which certificates may hold. It takes a full region to be
/// connected even where standing tiles leave gaps in it. That only adds models, so its UNSAT is a
/// `no`.
pub(super) fn encode_first_lines(
    problem: &Problem,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let grid = spell_by_lines(problem, sink)?;
    if grid.region.has_holes(problem) || problem.hand.shape.is_some() {
        grid.connect(sink)?;
    }
    grid.bound_objective(sink);
    grid.exclude_transposes_by_corner(sink);

    Ok(encoded(grid, &Covers::new()))
}

/// The hand's tiles lie on the cells, and every line reads as words.
fn spell_by_lines<'a>(problem: &'a Problem, sink: &mut dyn Sink) -> Result<CellGrid<'a>, Failure> {
    let grid = CellGrid::new(problem, Purpose::DECIDE, sink);
    let mut uses = WordUses::new(problem);

    grid.detect_words(&mut uses, |_| true, sink)?;
    grid.obey_rules_about_words(&uses, sink);
    grid.read_lines(sink)?;
    grid.count_empty_cells(sink);
    grid.forbid_lone_tiles(sink);
    grid.use_the_hand(sink);
    grid.fix_position(sink);
    Ok(grid)
}

/// `bananagrams-named`: the formula of placed words, with no symmetry broken, and with names.
pub(super) fn encode_named(
    problem: &Problem,
    purpose: Purpose,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let problem = problem.with_empty_grid();
    let grid = CellGrid::new(&problem, purpose, sink);
    let mut uses = WordUses::of_every_word(&problem);

    let covers = grid.place_words(&mut uses, sink)?;
    grid.obey_rules_about_words(&uses, sink);
    grid.spell_every_run(&covers, sink)?;
    grid.use_the_hand(sink);
    grid.fix_position(sink);
    grid.connect(sink)?;
    grid.bound_objective(sink);

    Ok(with_names(grid, &covers, &uses, purpose, sink))
}

/// `bananagrams-named-lines`: the same for the formula of line automata.
pub(super) fn encode_named_lines(
    problem: &Problem,
    purpose: Purpose,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let problem = problem.with_empty_grid();
    let grid = CellGrid::new(&problem, purpose, sink);
    let mut uses = WordUses::of_every_word(&problem);

    grid.detect_words(&mut uses, |span| grid.may_be_a_run(span), sink)?;
    grid.obey_rules_about_words(&uses, sink);
    grid.read_lines(sink)?;
    grid.count_empty_cells(sink);
    grid.forbid_lone_tiles(sink);
    grid.use_the_hand(sink);
    grid.fix_position(sink);
    if grid.may_fall_apart() {
        grid.connect(sink)?;
    }
    grid.bound_objective(sink);

    Ok(with_names(grid, &Covers::new(), &uses, purpose, sink))
}

/// Names the variables, and for MaxSAT turns the objective into soft clauses.
fn with_names(
    grid: CellGrid,
    covers: &Covers,
    uses: &WordUses,
    purpose: Purpose,
    sink: &mut dyn Sink,
) -> Encoded {
    let namer = grid.name_variables(uses, sink);

    let mut soft = None;
    if purpose == Purpose::Optimise {
        let costs = grid.costs(uses, sink).into_iter().map(|cost| (1, cost));
        soft = Some(namer.soft(costs));
    }

    Encoded {
        soft,
        naming: Some(namer.naming),
        ..encoded(grid, covers)
    }
}

/// What is known of a complete formula besides its clauses.
fn encoded(grid: CellGrid, covers: &Covers) -> Encoded {
    let choices = grid.choices(covers);
    let map = VariableMap::Cells {
        symbols: grid.problem.symbols.to_vec(),
        cells: grid.faces.into_iter().collect(),
    };
    Encoded {
        map: Some(map.into()),
        complete: true,
        choices,
        ..Encoded::default()
    }
}

/// Roughly how many clauses a formula of placed words has.
pub(super) fn estimate_placements(problem: &Problem, purpose: Purpose) -> u64 {
    estimate(problem, purpose, placements::estimate)
}

/// Roughly how many clauses a formula of line automata has.
pub(super) fn estimate_lines(problem: &Problem, purpose: Purpose) -> u64 {
    estimate(problem, purpose, lines::estimate)
}

fn estimate(
    problem: &Problem,
    purpose: Purpose,
    clauses_for_runs: fn(&Problem, &Region) -> u64,
) -> u64 {
    // A cell has a step of connectedness for each tile, and counters for each letter.
    let steps = if problem.fill_in_shape().is_some() {
        0
    } else {
        problem.size()
    };
    let clauses_per_cell = 8 * (steps + 2 * problem.symbols.len()) as u64;

    // A region that is plainly too large is not worth laying out.
    let at_least = Region::least_cells(problem, purpose).saturating_mul(clauses_per_cell);
    if at_least > MAX_CLAUSES / 4 {
        return at_least;
    }

    let region = Region::new(problem, purpose);
    clauses_for_runs(problem, &region) + region.cells.len() as u64 * clauses_per_cell
}
