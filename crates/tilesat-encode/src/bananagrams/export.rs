//! Choosing the one formula to hand to an outside solver.

use tilesat_model::Hand;
use tilesat_prepare::bananagrams::{Problem, Room, TOO_MANY_SPELLINGS};
use tilesat_runtime::Failure;

use super::recipe::Recipe;
use super::shapes;
use super::size::estimate;
use crate::catalogue::{self, Encoding};
use crate::request::Request;

/// Up to this many tiles, a stock solver decides the complete formula in seconds.
const MOST_TILES_FOR_COMPLETE: usize = 11;
/// A hand has few words if it has at most so many for each tile, counting at most so many tiles.
const FEW_WORDS_PER_TILE: usize = 4;
const MOST_TILES_COUNTED: usize = 100;
/// Random shapes seldom fit a room with fewer cells than this for each tile.
const ROOMY_CELLS_PER_TILE: usize = 3;
/// A complete formula with rules about positions is the default while it is no larger than this.
const MODEST_CLAUSES: u64 = 3_000_000;

/// With plenty of words, all the shapes of one formula together have about this many cells.
const SHAPE_CELLS: usize = 500;
const PLENTY_OF_WORDS: usize = 4_000;
/// With fewer words they have up to so many times more.
const MOST_SHAPE_FACTOR: usize = 8;
const WORDS_PER_SLOT: usize = 400;

pub(crate) fn export_recipe(
    hand: &Hand,
    encoding: Option<Encoding>,
    request: &Request,
) -> Result<Recipe, Failure> {
    check_objective(hand, request)?;

    let problem = Problem::new(hand)?;
    let has_names = matches!(
        encoding,
        Some(catalogue::NAMED_CELLS | catalogue::NAMED_LINES)
    );
    let needs_every_word = request.complete || has_names;
    if needs_every_word && problem.lacks_spellings {
        return Err(Failure::TooLarge(TOO_MANY_SPELLINGS.into()));
    }

    Ok(match encoding {
        Some(catalogue::SHAPES) => shapes_for(&problem, request.seed),
        Some(catalogue::COUNTING) => Recipe::Counting {},
        Some(catalogue::CROSSINGS) => Recipe::Crossings {},
        Some(catalogue::LINKS) => Recipe::LINKS,
        Some(catalogue::CELLS) => Recipe::CELLS,
        Some(catalogue::LINES) => Recipe::Lines {},
        Some(catalogue::FILLING) => Recipe::Filling {},
        Some(catalogue::NAMED_LINES) => Recipe::NamedLines {
            weighted: request.weighted,
        },
        Some(_) => Recipe::Named {
            weighted: request.weighted,
        },
        None if request.complete => Recipe::complete(&problem),
        None => practical(&problem, request.seed),
    })
}

/// SAT needs a bound on any objective, and MaxSAT needs an objective.
fn check_objective(hand: &Hand, request: &Request) -> Result<(), Failure> {
    let advice = match (hand.minimize, hand.at_most) {
        (Some(_), None) if !request.weighted => {
            "a formula answers yes or no: give `minimize` an `at_most`, or use --format wcnf"
        }
        (None, _) if request.weighted => "MaxSAT needs something to optimise: give `minimize`",
        _ => return Ok(()),
    };
    Err(Failure::Unsuitable(advice.into()))
}

/// A complete formula if a stock solver can be expected to decide it, and else a narrowed one.
fn practical(problem: &Problem, seed: u64) -> Recipe {
    // With few words, random shapes seldom fit, and the complete formula is small.
    let few_words = FEW_WORDS_PER_TILE * problem.size().min(MOST_TILES_COUNTED);
    let is_small =
        problem.fewest_tiles() <= MOST_TILES_FOR_COMPLETE || problem.words.len() <= few_words;
    let is_roomy = Room::floating(problem).area() >= ROOMY_CELLS_PER_TILE * problem.size();

    let complete = Recipe::complete(problem);
    if is_small && Recipe::links_give_solutions(problem) {
        complete
    } else if !is_small && is_roomy && problem.has_only(shapes::RULES) {
        shapes_for(problem, seed)
    } else if estimate(problem, &complete) <= MODEST_CLAUSES {
        complete
    } else {
        cells_within(problem, MODEST_CLAUSES, seed)
    }
}

fn shapes_for(problem: &Problem, seed: u64) -> Recipe {
    // A hand with few words fits fewer shapes, but each shape costs less.
    let factor = PLENTY_OF_WORDS / problem.words.len().max(1);
    let cells = SHAPE_CELLS * factor.clamp(1, MOST_SHAPE_FACTOR);

    Recipe::Shapes {
        shapes: cells.div_ceil(problem.size().max(1)),
        words_a_slot: WORDS_PER_SLOT,
        seed,
    }
}

/// The formula of cells, narrowed as far as it takes to stay near `clauses`: first to fewer cells,
/// and then to fewer words.
pub fn cells_within(problem: &Problem, clauses: u64, seed: u64) -> Recipe {
    if estimate(problem, &Recipe::CELLS) <= clauses {
        return Recipe::CELLS;
    }

    let side = 2 * problem.size().isqrt();
    let reach = if problem.has_standing_tiles() {
        Some(side / 2 + 1)
    } else if Room::floating(problem).is_limited() {
        None
    } else {
        Some(side)
    };
    let with_sample = |sample| Recipe::Cells {
        break_symmetry: true,
        sample,
        reach,
    };

    let with_all_words = estimate(problem, &with_sample(None));
    if with_all_words <= clauses {
        return with_sample(None);
    }
    let words = problem.words.len() as u64 * clauses / with_all_words;
    with_sample(Some((words as usize, seed)))
}
