//! Ranking grids by their words, from those that everybody knows to those that offend.

use tilesat_model::{Grid, Hand, Rank, Word, WordList};
use tilesat_prepare::bananagrams::{Letter, Lexicon, Problem};
use tilesat_verify::runs;

/// A grid has only a few unfamiliar words if it has one, and one more for so many tiles.
const TILES_AN_UNFAMILIAR_WORD: usize = 24;

/// The words that a grid may have. The lesser of two is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Vocabulary {
    /// A list that is not built in has only the best rank, for the words preferred, and the worst.
    pub worst: Rank,
    pub allows_many_unfamiliar: bool,
}

impl Vocabulary {
    pub const FAMILIAR: Self = Self::up_to(Rank::Familiar);
    pub const NOT_OBSCENE: Self = Self::up_to(Rank::Obscure);
    const ANY: Self = Self::up_to(Rank::Obscene);

    const fn up_to(worst: Rank) -> Self {
        Self {
            worst,
            allows_many_unfamiliar: true,
        }
    }

    const fn a_few_up_to(worst: Rank) -> Self {
        Self {
            worst,
            allows_many_unfamiliar: false,
        }
    }
}

/// The problem without obscene words, for a search that may be cut short at any grid.
pub(super) fn without_obscene_words(problem: &Problem) -> Option<Problem> {
    if !is_ranked(&problem.hand) {
        return None;
    }
    Some(problem.narrowed_to(words_up_to(problem, Rank::Obscure).iter()))
}

/// The vocabularies that the hand tells apart, from the best to the worst.
pub(super) fn vocabularies(hand: &Hand) -> Vec<Vocabulary> {
    if hand.prefer.is_none() {
        vec![Vocabulary::ANY]
    } else if is_ranked(hand) {
        vec![
            Vocabulary::FAMILIAR,
            Vocabulary::a_few_up_to(Rank::Ordinary),
            Vocabulary::up_to(Rank::Ordinary),
            Vocabulary::a_few_up_to(Rank::Obscure),
            Vocabulary::NOT_OBSCENE,
            Vocabulary::ANY,
        ]
    } else {
        vec![
            Vocabulary::FAMILIAR,
            Vocabulary::a_few_up_to(Rank::Obscene),
            Vocabulary::ANY,
        ]
    }
}

/// Whether the hand's words have ranks, as those of the built-in list do.
fn is_ranked(hand: &Hand) -> bool {
    hand.prefer.is_some() && hand.words.name().is_some()
}

/// The best vocabulary that `grid` keeps to. Words that the player laid or required are always
/// welcome.
pub(super) fn vocabulary_of(problem: &Problem, grid: &Grid) -> Vocabulary {
    let hand = &problem.hand;
    let Some(prefer) = &hand.prefer else {
        return Vocabulary::ANY;
    };

    let texts = |grid: &Grid| runs(grid).into_iter().map(|run| run.symbols.concat());
    let on_table = hand.fixed.iter().chain(&hand.previous).flat_map(texts);
    let welcome: Vec<String> = on_table
        .chain(hand.rules.require.iter().map(Word::text))
        .collect();
    let unfamiliar: Vec<String> = texts(grid)
        .filter(|word| !prefer.has_text(word) && !welcome.contains(word))
        .collect();
    if unfamiliar.is_empty() {
        return Vocabulary::FAMILIAR;
    }

    let covers_them = |&rank: &Rank| {
        is_ranked(hand)
            && unfamiliar
                .iter()
                .all(|word| WordList::up_to(rank).has_text(word))
    };
    let worst = [Rank::Ordinary, Rank::Obscure]
        .into_iter()
        .find(covers_them)
        .unwrap_or(Rank::Obscene);

    let are_many = unfamiliar.len() > 1 + problem.size() / TILES_AN_UNFAMILIAR_WORD;
    let is_obscene = is_ranked(hand) && worst == Rank::Obscene;
    Vocabulary {
        worst,
        allows_many_unfamiliar: are_many || is_obscene,
    }
}

/// The playable words of this rank or a better one, with those that are preferred or on the table.
pub(super) fn words_up_to(problem: &Problem, worst: Rank) -> Lexicon {
    let ranked = match worst {
        Rank::Familiar => Lexicon::default(),
        Rank::Odd | Rank::Ordinary | Rank::Obscure => problem.words_in(&WordList::up_to(worst)),
        Rank::Obscene => return Lexicon::clone(&problem.words),
    };
    let preferred = problem
        .hand
        .prefer
        .as_ref()
        .map(|prefer| problem.words_in(prefer))
        .unwrap_or_default();

    let table = problem.table();
    let on_table: Vec<Vec<Letter>> = table
        .runs()
        .map(|(_, word)| word)
        .filter(|word| problem.words.contains(word))
        .collect();

    preferred
        .iter()
        .chain(ranked.iter())
        .chain(on_table.iter().map(Vec::as_slice))
        .collect()
}
