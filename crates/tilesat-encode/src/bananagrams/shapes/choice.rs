//! One formula that offers a choice among several shapes for the whole hand.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{HandRule, Objective};
use tilesat_prepare::bananagrams::{Extent, Layout, Problem, Rack, Room};
use tilesat_runtime::Failure;

use super::{Affinity, Sketch};
use crate::Encoded;
use crate::bananagrams::VariableMap;

/// The rules that a drawn shape and its filling obey.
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

/// How many drawings may fail for each shape asked for.
const PATIENCE: usize = 30;

/// Exactly one shape is active, and it is filled.
pub(in crate::bananagrams) fn encode(
    problem: &Problem,
    shapes: usize,
    words_a_slot: usize,
    seed: u64,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    if !problem.has_only(RULES) {
        return Err(Failure::Unsuitable(
            "shapes cannot keep tiles in place, obey clauses or interlock words: use cells".into(),
        ));
    }
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let affinity = Affinity::new(problem.words.iter(), &problem.rack.wanted());
    let required: Vec<_> = problem
        .required
        .iter()
        .map(|spellings| spellings.choose(&mut rng))
        .collect();
    let required: Option<Vec<_>> = required
        .into_iter()
        .map(|spelling| spelling.map(Vec::as_slice))
        .collect();
    let none = Rack::empty(problem.symbols.len());
    let sketch = Sketch {
        layout: &Layout::default(),
        anchors: &[],
        affinity: &affinity,
        required: required.as_deref().unwrap_or_default(),
        room: Room::new(problem, false),
        cells: (problem.size() - problem.may_dump()).max(2),
        most_words: problem.limit(Objective::Words).unwrap_or(usize::MAX),
        least: if problem.may_dump() == 0 {
            &problem.rack
        } else {
            &none
        },
        most: &problem.rack,
    };
    let (mut cells, mut selectors) = (Vec::new(), Vec::<Lit>::new());
    let drawings = (0..shapes.saturating_mul(PATIENCE)).take_while(|_| required.is_some());
    for filling in drawings
        .filter_map(|_| sketch.draw(words_a_slot, |_| true, &mut rng))
        .take(shapes)
    {
        sink.checkpoint()?;
        sink.group("one shape");
        let active = sink.fresh();
        let (top, left) = filling
            .open
            .iter()
            .fold(Extent::of((0, 0)), |extent, &cell| extent.with(cell))
            .first;
        let faces = filling.encode(problem, active, sink).into_iter();
        cells.extend(faces.map(|((row, column), face)| ((row - top, column - left), face)));
        selectors.push(active);
    }
    sink.group("one shape");
    sink.exactly_one(selectors.iter().copied());
    let map = VariableMap::Cells {
        symbols: problem.symbols.to_vec(),
        cells,
    };
    Ok(Encoded {
        map: Some(map.into()),
        complete: false,
        choices: vec![selectors],
        ..Encoded::default()
    })
}
