//! Narrowing a problem to a sample of its words.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use tilesat_prepare::bananagrams::{Letter, Problem};

use super::shapes::WeightedWords;

/// The problem with a `sample` of about so many words that suit the rack, drawn with this seed, and
/// with the words that are already on the table. With no sample, the whole problem.
pub fn sampled(problem: &Problem, sample: Option<(usize, u64)>) -> Problem {
    let Some((count, seed)) = sample else {
        return problem.clone();
    };
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let weighted = WeightedWords::new(problem.words.iter(), &problem.rack.wanted());

    // Short words come first, and each length may take half of the places that are left.
    let mut words = Vec::new();
    for length in 2..=problem.words.longest() {
        let places = (count - words.len()) / 2;
        words.extend(weighted.sample(length, places, &mut rng, |_| true));
    }

    let mut on_table: Vec<Vec<Letter>> = problem.table().runs().map(|(_, word)| word).collect();
    on_table.retain(|word| problem.words.contains(word));
    words.extend(on_table.iter().map(Vec::as_slice));

    problem.narrowed_to(words)
}
