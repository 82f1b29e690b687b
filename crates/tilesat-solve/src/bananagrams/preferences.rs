//! Preferences among the grids that are equally right: words that people know, and a table that does
//! not sprawl.
//!
//! Each preference is a stricter problem with an incumbent of its own, so that refuting it ends the
//! try and says nothing of the hand.

use tilesat_model::{BoxSize, Grid, Hand, Objective, Puzzle, Rank, Word, WordList};
use tilesat_prepare::bananagrams::{Axis, Extent, Letter, Lexicon, Problem, Room};
use tilesat_runtime::Failure;
use tilesat_verify::{Verified, runs};

use super::plan::{Effort, Scope, head_start, refute_by_argument, run_stages};
use super::verifying::verify;
use crate::Session;
use crate::engine::Incumbent;

/// The words that a grid may have. The lesser of two is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Vocabulary {
    /// A list that is not built in has only the best rank, for the words preferred, and the worst.
    worst: Rank,
    allows_many_unfamiliar: bool,
}

impl Vocabulary {
    const FAMILIAR: Self = Self::up_to(Rank::Familiar);
    const NOT_OBSCENE: Self = Self::up_to(Rank::Obscure);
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

/// Looks for a grid of familiar words alone, which as a rule ends the work on a hand.
pub(super) fn find_familiar(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<bool, Failure> {
    if problem.hand.prefer.is_none() {
        return Ok(false);
    }

    // Left to themselves, blanks fill a symmetric shape with the same words across and down.
    if is_shape_of_blanks(problem) && !problem.hand.rules.distinct_words {
        let mut distinct = problem.clone();
        distinct.hand.rules.distinct_words = true;
        if try_for(&distinct, Vocabulary::FAMILIAR, None, incumbent, session)? {
            return Ok(true);
        }
    }

    try_for(problem, Vocabulary::FAMILIAR, None, incumbent, session)
}

fn is_shape_of_blanks(problem: &Problem) -> bool {
    problem.hand.shape.is_some() && problem.rack.blanks == problem.size()
}

/// Looks for a grid that is as good as the incumbent's, in better words or within the cells of the previous grid.
pub(super) fn polish(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), Failure> {
    let Some(Verified::Grid(found)) = incumbent.best() else {
        return Ok(());
    };
    let hand = &problem.hand;
    let is_optimum = hand.minimize.is_some() && hand.at_most.is_none();
    let problem = &problem.at_most(hand.at_most.or(found.value()));

    let table = table_of_a_peel(hand);
    let sprawls =
        table.is_some_and(|table| found.grid().tiles.keys().any(|&cell| !table.contains(cell)));
    let current = vocabulary_of(problem, found.grid());

    for vocabulary in vocabularies(hand)
        .into_iter()
        .take_while(|&vocabulary| vocabulary <= current)
    {
        // Unless a bound has been found since, familiar words were the first thing tried.
        let is_untried = is_optimum || vocabulary != Vocabulary::FAMILIAR;
        let may_be_better = vocabulary < current && is_untried;
        let may_be_tidier = table.is_some() && (may_be_better || sprawls);

        if may_be_tidier && try_for(problem, vocabulary, table, incumbent, session)? {
            break;
        }
        if may_be_better && try_for(problem, vocabulary, None, incumbent, session)? {
            break;
        }
    }

    Ok(())
}

/// The problem without obscene words, for a search that may be cut short at any grid.
pub(super) fn without_obscene_words(problem: &Problem) -> Option<Problem> {
    is_ranked(&problem.hand)
        .then(|| problem.narrowed_to(words_up_to(problem, Rank::Obscure).iter()))
}

/// From the best to the worst.
fn vocabularies(hand: &Hand) -> Vec<Vocabulary> {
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

/// The best vocabulary that `grid` keeps to. Words that the player laid or required are always welcome.
fn vocabulary_of(problem: &Problem, grid: &Grid) -> Vocabulary {
    /// A grid has only a few unfamiliar words if it has one, and one more for so many tiles.
    const TILES_AN_UNFAMILIAR_WORD: usize = 24;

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
fn words_up_to(problem: &Problem, worst: Rank) -> Lexicon {
    let ranked = match worst {
        Rank::Familiar => Lexicon::default(),
        Rank::Ordinary | Rank::Obscure => problem.words_in(&WordList::up_to(worst)),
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

/// The cells that a peel had best keep to: those that the previous grid spans, and while they are
/// few, one more all round.
fn table_of_a_peel(hand: &Hand) -> Option<Extent> {
    let is_confined = hand.bounds.is_some() || hand.fixed.is_some() || !hand.clauses.is_empty();
    if hand.minimize != Some(Objective::Moved) || is_confined {
        return None;
    }

    let (first, last) = hand.previous.as_ref()?.corners()?;
    let mut table = Extent { first, last };
    let (height, width) = table.size();
    let roomy_side = (2 * hand.tiles.len()).isqrt() + 1;

    for (axis, length) in [(Axis::Down, height), (Axis::Across, width)] {
        if length < roomy_side {
            table = table.with(axis.step(first, -1)).with(axis.step(last, 1));
        }
    }
    Some(table)
}

/// Gives the incumbent a grid of this vocabulary, within `table` if that is given, if one is found soon.
fn try_for(
    problem: &Problem,
    vocabulary: Vocabulary,
    table: Option<Extent>,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<bool, Failure> {
    let mut stricter = session.timed("prepare", || {
        problem.narrowed_to(words_up_to(problem, vocabulary.worst).iter())
    });
    // Its refutation goes no further than its own incumbent, where it ends the try.
    stricter.narrowed = problem.narrowed;
    if !vocabulary.allows_many_unfamiliar {
        stricter = stricter.mostly(words_up_to(problem, Rank::Familiar));
    }
    if let Some(table) = table {
        confine(&mut stricter, table);
    }

    if vocabulary != Vocabulary::NOT_OBSCENE && is_too_slow_to_set_up(&stricter, session) {
        return Ok(false);
    }

    let own = Incumbent::new(&Puzzle::Bananagrams(stricter.hand.clone()));
    if refute_by_argument(&stricter, &own, session).is_none() {
        let effort = effort_for(problem, vocabulary, table, session);
        run_stages(&stricter, &own, effort, &session.unobserved())?;
    }
    let Some(Verified::Grid(found)) = own.best() else {
        return Ok(false);
    };

    let grid = found
        .grid()
        .shifted(table.map_or((0, 0), |table| table.first));
    incumbent.prefer(verify(problem, grid)?, &own, session);
    Ok(true)
}

fn is_too_slow_to_set_up(problem: &Problem, session: &Session) -> bool {
    if !problem.is_dense() || problem.hand.shape.is_some() {
        return false;
    }

    let side = Room::new(problem, false).longest_side().min(problem.size());
    problem.words.total_letters() * side > session.options.tuning.largest_dense_preference
}

/// Makes `table` the problem's box. A box starts at cell (0, 0), so the previous grid moves with it.
fn confine(problem: &mut Problem, table: Extent) {
    let (top, left) = table.first;
    let (rows, columns) = table.size();

    problem.hand.bounds = Some(BoxSize {
        rows: rows as u32,
        columns: columns as u32,
    });
    problem.hand.previous = problem
        .hand
        .previous
        .as_ref()
        .map(|grid| grid.shifted((-top, -left)));
    problem.previous = problem
        .previous
        .iter()
        .map(|(&(row, column), &tile)| ((row - top, column - left), tile))
        .collect();
}

fn effort_for(
    problem: &Problem,
    vocabulary: Vocabulary,
    table: Option<Extent>,
    session: &Session,
) -> Effort {
    let tuning = &session.options.tuning;
    let head_start = head_start(problem, session);

    let is_for_familiar_blanks = is_shape_of_blanks(problem) && vocabulary == Vocabulary::FAMILIAR;
    if problem.is_dense() && !is_for_familiar_blanks {
        // To be rid of an obscene word is worth more, and in a large box, worth a wait.
        let work = if vocabulary == Vocabulary::NOT_OBSCENE {
            head_start.max(2 * tuning.dense_preference)
        } else {
            tuning.dense_preference
        };
        return Effort {
            work,
            head_start: head_start.min(tuning.first_round),
            scope: Scope::WholeQuestion,
        };
    }

    let head_starts = if is_for_familiar_blanks {
        tuning.head_starts_for_familiar_blanks
    } else if vocabulary == Vocabulary::NOT_OBSCENE && table.is_none() {
        tuning.head_starts_against_obscenity
    } else {
        tuning.head_starts_for_a_preference
    };
    Effort {
        work: head_starts * head_start,
        head_start,
        scope: Scope::WholeQuestion,
    }
}
