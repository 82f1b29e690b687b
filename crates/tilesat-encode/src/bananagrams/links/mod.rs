//! Tiles and links: a complete formula with no grid.
//!
//! Each tile has at most one neighbour to its right and one below, and along each axis plays at
//! most one *role*: a position in a word. Tile counts need no clauses, and what the solver learns
//! holds wherever on the table it happens. Rules about positions are left out, so for a hand that
//! has any this formula can only refute.

mod graph;
mod plane;
mod roles;
mod symmetry;
mod tiles;

use itertools::Itertools;
use tilesat_cnf::Sink;
use tilesat_model::{HandRule, Symmetry};
use tilesat_prepare::bananagrams::{Axis, Letter, Problem};
use tilesat_runtime::Failure;

use super::map::VariableMap;
use super::word_uses::WordUses;
use crate::Encoded;
use graph::Links;
use roles::Roles;
use tiles::HandTiles;

/// The rules under which its UNSAT is a `no`: those that it states, and those about positions,
/// which only take solutions away.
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

/// The rules that this formula states.
pub(super) const STATED_RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::WordBound,
    HandRule::Dumping,
    HandRule::Interlock,
    HandRule::RepeatedWords,
    HandRule::LeftOutWords,
    HandRule::WordClauses,
    HandRule::MostlyFamiliar,
];

/// Estimates are capped here, so that sums of them do not overflow.
const LARGEST_ESTIMATE: u64 = 1 << 60;

/// `bananagrams-links`.
pub(super) fn encode(
    problem: &Problem,
    break_symmetry: bool,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let tiles = HandTiles::new(problem, sink);
    let links = Links::new(problem, &tiles, sink);
    let mut uses = WordUses::new(problem);
    let across = Roles::new(
        problem,
        &tiles,
        (Axis::Across, &links.across),
        &mut uses,
        sink,
    )?;
    let down = Roles::new(problem, &tiles, (Axis::Down, &links.down), &mut uses, sink)?;

    uses.obey_rules(None, sink);
    links.bound_words(problem, sink);
    links.connect(&tiles, sink)?;
    plane::close_squares(&links, sink)?;
    plane::embed(&tiles, &links, sink)?;
    if break_symmetry {
        symmetry::order_equal_tiles(&tiles, &across, &down, sink)?;
        if problem.every_tile_is_in_a_word() && stated_rules_keep_transposition(problem) {
            symmetry::exclude_transposes(&links, sink);
        }
    }

    Ok(Encoded {
        map: variable_map(problem, tiles, &links).map(Into::into),
        complete: true,
        choices: across
            .of_tile
            .into_iter()
            .interleave(down.of_tile)
            .collect(),
        ..Encoded::default()
    })
}

fn stated_rules_keep_transposition(problem: &Problem) -> bool {
    let rules = problem.rules();
    let mut stated = rules.iter().filter(|rule| STATED_RULES.contains(rule));
    stated.all(|rule| rule.symmetries().contains(&Symmetry::Transposition))
}

/// How a model gives a grid, if the models are solutions.
fn variable_map(problem: &Problem, tiles: HandTiles, links: &Links) -> Option<VariableMap> {
    if !problem.has_only(STATED_RULES) {
        return None;
    }

    Some(VariableMap::Links {
        symbols: problem.symbols.to_vec(),
        tiles: tiles.faces,
        across: links.across.listed(),
        down: links.down.listed(),
    })
}

/// Roughly how many clauses the formula has. Roles are quadratic in the tiles that can play them,
/// and squares and connectedness are cubic in all the tiles.
pub(super) fn estimate(problem: &Problem) -> u64 {
    let of_position = |&letter: &Letter| {
        let candidates = (problem.rack.count(letter) + problem.rack.blanks) as u64;
        candidates * (2 * candidates + 7)
    };
    let roles_per_axis: u64 = problem.words.iter().flatten().map(of_position).sum();

    let tiles = problem.size() as u64;
    let geometry = tiles.pow(2).saturating_mul(12 * tiles + 150);
    2 * roles_per_axis + geometry.min(LARGEST_ESTIMATE)
}
