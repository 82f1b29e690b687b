//! One formula that offers a choice among several shapes for the whole hand.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Cell, HandRule, Objective};
use tilesat_prepare::bananagrams::{Extent, Layout, Letter, Problem, Rack, Room};
use tilesat_runtime::{Failure, Halted};

use super::fill::ShapeFormula;
use super::spec::ShapeSpec;
use super::weighted_words::WeightedWords;
use crate::Encoded;
use crate::bananagrams::map::{Face, VariableMap};

/// The rules that a drawn shape and its formula obey.
pub(in crate::bananagrams) const RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::AreaBound,
    HandRule::WordBound,
    HandRule::Dumping,
    HandRule::MostlyFamiliar,
];

/// Drawing can fail, so it is tried up to so many times for each shape asked for.
const ATTEMPTS_PER_SHAPE: usize = 30;
/// Roughly how many clauses a cell takes, besides those of the words through it.
const CLAUSES_PER_CELL: u64 = 300;

/// `bananagrams-shapes`: exactly one of the shapes is active, and that one is filled.
pub(in crate::bananagrams) fn encode(
    problem: &Problem,
    shapes: usize,
    words_per_slot: usize,
    seed: u64,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    if !problem.has_only(RULES) {
        return Err(Failure::Unsuitable(
            "shapes cannot keep tiles in place, obey clauses or interlock words: use cells".into(),
        ));
    }

    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut choice = ShapeChoice::default();
    if let Some(required) = choose_spellings(problem, &mut rng) {
        choice.add_random_shapes(problem, &required, shapes, words_per_slot, &mut rng, sink)?;
    }
    sink.group("one shape");
    sink.exactly_one(choice.selectors.iter().copied());

    let map = VariableMap::Cells {
        symbols: problem.symbols.to_vec(),
        cells: choice.cells,
    };
    Ok(Encoded {
        map: Some(map.into()),
        complete: false,
        choices: vec![choice.selectors],
        ..Encoded::default()
    })
}

/// Roughly how many clauses the formula has.
pub(in crate::bananagrams) fn estimate(
    problem: &Problem,
    shapes: usize,
    words_per_slot: usize,
) -> u64 {
    let cells = (shapes as u64).saturating_mul(problem.size() as u64);
    cells.saturating_mul(words_per_slot as u64 + CLAUSES_PER_CELL)
}

/// A random spelling of each required word, unless one has none.
fn choose_spellings<'a>(problem: &'a Problem, rng: &mut impl Rng) -> Option<Vec<&'a [Letter]>> {
    let mut chosen = Vec::new();
    for spellings in &problem.required {
        chosen.push(spellings.choose(rng)?.as_slice());
    }
    Some(chosen)
}

/// The shapes that are in the formula so far.
#[derive(Default)]
struct ShapeChoice {
    /// For each shape, whether it is the active one.
    selectors: Vec<Lit>,
    /// The cells of all of them.
    cells: Vec<(Cell, Face)>,
}

impl ShapeChoice {
    fn add_random_shapes(
        &mut self,
        problem: &Problem,
        required: &[&[Letter]],
        shapes: usize,
        words_per_slot: usize,
        rng: &mut impl Rng,
        sink: &mut dyn Sink,
    ) -> Result<(), Halted> {
        let no_tiles = Rack::empty(problem.symbols.len());
        let may_dump = problem.may_dump() > 0;
        let spec = ShapeSpec {
            layout: &Layout::default(),
            anchors: &[],
            words: &WeightedWords::new(problem.words.iter(), &problem.rack.wanted()),
            required,
            room: Room::floating(problem),
            cells: problem.fewest_tiles().max(2),
            most_words: problem.limit(Objective::Words).unwrap_or(usize::MAX),
            least: if may_dump { &no_tiles } else { &problem.rack },
            most: &problem.rack,
        };

        for _ in 0..shapes.saturating_mul(ATTEMPTS_PER_SHAPE) {
            if self.selectors.len() == shapes {
                break;
            }
            if let Some(shape) = spec.draw(words_per_slot, |_| true, rng) {
                sink.checkpoint()?;
                self.add(problem, &shape, sink);
            }
        }
        Ok(())
    }

    /// Writes the formula of one shape, and lists its cells from the top left of its bounding box.
    fn add(&mut self, problem: &Problem, shape: &ShapeFormula, sink: &mut dyn Sink) {
        sink.group("one shape");
        let active = sink.fresh();
        self.selectors.push(active);

        let extent = Extent::around(shape.open.iter().copied());
        let (top, left) = extent.map_or((0, 0), |extent| extent.first);
        for ((row, column), face) in shape.encode(problem, active, sink) {
            self.cells.push(((row - top, column - left), face));
        }
    }
}
