//! Which required words a part lays. They go first, while their tiles are still on the rack.

use itertools::Itertools;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use tilesat_model::Objective;
use tilesat_prepare::bananagrams::{Letter, Problem, Rack};

use super::partial::GrowingGrid;

/// One part in so many tries all the missing words at once, in case they must share tiles.
const ALL_AT_ONCE_ODDS: u32 = 8;

/// The required words of one part.
pub(super) struct RequiredWords<'a> {
    /// The words that the part lays.
    pub words: Vec<&'a [Letter]>,
    /// Whether others are left for later.
    pub defers_others: bool,
    /// The tiles that the part may use, which leaves out those of the deferred words.
    pub rack: Rack,
}

impl<'a> RequiredWords<'a> {
    /// A shape can seldom join several required words, so as a rule all but one are deferred.
    pub fn choose(problem: &'a Problem, grid: &GrowingGrid, rng: &mut impl Rng) -> Self {
        let mut words = missing_words(problem, grid, rng);

        // Words that must be few, or of which some tiles may be dumped, are planned together.
        let may_defer = words.len() > 1
            && problem.may_dump() == 0
            && problem.limit(Objective::Words).is_none()
            && !rng.random_ratio(1, ALL_AT_ONCE_ODDS);
        if may_defer
            && let Some(rack) = without_tiles_of(&grid.rack, &words[1..])
            && rack.speller()(words[0])
        {
            words.truncate(1);
            return Self {
                words,
                defers_others: true,
                rack,
            };
        }

        Self {
            words,
            defers_others: false,
            rack: grid.rack.clone(),
        }
    }
}

/// A spelling of each required word that is not laid, in a random order.
fn missing_words<'a>(
    problem: &'a Problem,
    grid: &GrowingGrid,
    rng: &mut impl Rng,
) -> Vec<&'a [Letter]> {
    if problem.required.is_empty() || !grid.may_lack_required_words() {
        return Vec::new();
    }

    let laid = grid.layout.runs().map(|(_, word)| word).collect_vec();
    let mut missing = problem
        .required
        .iter()
        .filter(|spellings| !spellings.iter().any(|word| laid.contains(word)))
        .filter_map(|spellings| spellings.choose(rng))
        .map(Vec::as_slice)
        .unique()
        .collect_vec();
    missing.shuffle(rng);
    missing
}

/// What is left of the rack after a tile or a blank is taken for each letter, if it has enough.
fn without_tiles_of(rack: &Rack, words: &[&[Letter]]) -> Option<Rack> {
    let mut rest = rack.clone();
    for &letter in words.iter().copied().flatten() {
        let is_taken = rest.take(Some(letter)) || rest.take(None);
        if !is_taken {
            return None;
        }
    }
    Some(rest)
}
