//! Preferences among the grids that are equally right: words that people know, and a table that does not sprawl.
//!
//! Each wish is a stricter problem with an incumbent of its own, so that refuting it ends the try and says nothing of
//! the hand.

use tilesat_model::{BoxSize, Grid, Hand, Objective, Puzzle, Rank, WordList};
use tilesat_prepare::bananagrams::{Axis, Extent, Letter, Lexicon, Problem};
use tilesat_verify::{Verified, runs};

use super::plan::{head_start, refute_by_argument, run_stages};
use super::verify;
use crate::engine::Incumbent;
use crate::{Session, SolveError, Tuning};

/// The words that a grid may have. The lesser of two is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Vocabulary {
    /// A list that is not built in has only the best rank, for the words preferred, and the worst.
    worst: Rank,
    /// Whether more than a few words may be unfamiliar.
    is_lavish: bool,
}

const FAMILIAR: Vocabulary = Vocabulary {
    worst: Rank::Familiar,
    is_lavish: true,
};
const DECENT: Vocabulary = Vocabulary {
    worst: Rank::Obscure,
    is_lavish: true,
};
const ANY: Vocabulary = Vocabulary {
    worst: Rank::Obscene,
    is_lavish: true,
};

/// Looks for a grid of familiar words alone, which as a rule ends the work on a hand.
pub(super) fn find_familiar(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<bool, SolveError> {
    let hand = &problem.hand;
    // Left to themselves, blanks fill a symmetric shape with the same words across and down.
    let may_repeat =
        hand.shape.is_some() && problem.rack.blanks == problem.size() && !hand.rules.distinct_words;
    let mut distinct = Some(problem.clone()).filter(|_| may_repeat);
    distinct
        .iter_mut()
        .for_each(|problem| problem.hand.rules.distinct_words = true);
    for problem in distinct
        .iter()
        .chain([problem])
        .filter(|_| hand.prefer.is_some())
    {
        if try_for(problem, FAMILIAR, None, incumbent, session)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Looks for a grid that is as good as the incumbent's, in better words or within the cells of the previous grid.
pub(super) fn polish(
    problem: &Problem,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<(), SolveError> {
    let Some(Verified::Grid(found)) = incumbent.best() else {
        return Ok(());
    };
    let (hand, is_optimum) = (
        &problem.hand,
        problem.hand.minimize.is_some() && problem.hand.at_most.is_none(),
    );
    let problem = &problem.at_most(hand.at_most.or(found.value()));
    let table = table(hand);
    let sprawls = table.is_some_and(|table| {
        found
            .grid()
            .tiles
            .keys()
            .any(|&cell| table.with(cell) != table)
    });
    let current = vocabulary_of(problem, found.grid());
    for wish in vocabularies(hand)
        .into_iter()
        .take_while(|&wish| wish <= current)
    {
        // That was the first thing tried.
        let may_be_better = wish < current && (is_optimum || wish != FAMILIAR);
        let may_be_tidier = table.is_some() && (may_be_better || sprawls);
        if (may_be_tidier && try_for(problem, wish, table, incumbent, session)?)
            || (may_be_better && try_for(problem, wish, None, incumbent, session)?)
        {
            break;
        }
    }
    Ok(())
}

/// The problem without obscene words, for a search that may be cut short at any grid.
pub(super) fn decent(problem: &Problem) -> Option<Problem> {
    is_ranked(&problem.hand).then(|| problem.narrowed_to(words(problem, Rank::Obscure).iter()))
}

fn vocabularies(hand: &Hand) -> Vec<Vocabulary> {
    let both = |worst| [false, true].map(|is_lavish| Vocabulary { worst, is_lavish });
    match hand.prefer {
        None => vec![ANY],
        Some(_) if is_ranked(hand) => [
            &[FAMILIAR][..],
            &both(Rank::Ordinary),
            &both(Rank::Obscure),
            &[ANY],
        ]
        .concat(),
        Some(_) => [&[FAMILIAR][..], &both(Rank::Obscene)].concat(),
    }
}

fn is_ranked(hand: &Hand) -> bool {
    hand.prefer.is_some() && hand.words.name().is_some()
}

/// The words on the table are the player's own, and so always welcome.
fn vocabulary_of(problem: &Problem, grid: &Grid) -> Vocabulary {
    let hand = &problem.hand;
    let Some(prefer) = &hand.prefer else {
        return ANY;
    };
    let texts = |grid: &Grid| runs(grid).into_iter().map(|run| run.symbols.concat());
    let given = hand
        .fixed
        .iter()
        .chain(&hand.previous)
        .flat_map(texts)
        .chain(hand.rules.require.iter().map(|word| word.text()));
    let given: Vec<String> = given.collect();
    let others: Vec<String> = texts(grid)
        .filter(|word| !prefer.has_text(word) && !given.contains(word))
        .collect();
    let are_all = |&rank: &Rank| {
        is_ranked(hand)
            && others
                .iter()
                .all(|word| WordList::up_to(rank).has_text(word))
    };
    let worst = [Rank::Ordinary, Rank::Obscure]
        .into_iter()
        .find(are_all)
        .unwrap_or(Rank::Obscene);
    let is_lavish =
        others.len() > 1 + problem.size() / 24 || (is_ranked(hand) && worst == Rank::Obscene);
    if others.is_empty() {
        FAMILIAR
    } else {
        Vocabulary { worst, is_lavish }
    }
}

fn words(problem: &Problem, worst: Rank) -> Lexicon {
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
    let on_table: Vec<Vec<Letter>> = problem
        .table()
        .runs()
        .map(|run| run.1)
        .filter(|word| problem.words.contains(word))
        .collect();
    preferred
        .iter()
        .chain(ranked.iter())
        .chain(on_table.iter().map(Vec::as_slice))
        .collect()
}

/// The side of the square that a new grid had best keep to, unless it is too large for a table or needs long words.
pub(super) fn table_side(problem: &Problem, tuning: &Tuning) -> Option<usize> {
    let is_free = problem.size() > tuning.long_stretch
        || !problem.required.is_empty()
        || problem.limit(Objective::Words).is_some();
    (!is_free).then(|| (tuning.table_cells_a_tile * problem.size()).isqrt() + 2)
}

/// The cells that a peel had best keep to: those that the previous grid spans, and while they are few, one more all round.
fn table(hand: &Hand) -> Option<Extent> {
    let is_free = hand.minimize == Some(Objective::Moved)
        && hand.bounds.is_none()
        && hand.fixed.is_none()
        && hand.clauses.is_empty();
    let (first, last) = hand.previous.as_ref().filter(|_| is_free)?.corners()?;
    let (extent, side) = (Extent { first, last }, (2 * hand.tiles.len()).isqrt() + 1);
    let widened = |table: Extent, (axis, length): (Axis, usize)| {
        if length < side {
            table.with(axis.step(first, -1)).with(axis.step(last, 1))
        } else {
            table
        }
    };
    Some(
        [
            (Axis::Down, extent.size().0),
            (Axis::Across, extent.size().1),
        ]
        .into_iter()
        .fold(extent, widened),
    )
}

/// Gives the incumbent a grid of this vocabulary, within `table` if that is given, if one is found soon.
fn try_for(
    problem: &Problem,
    vocabulary: Vocabulary,
    table: Option<Extent>,
    incumbent: &Incumbent,
    session: &Session,
) -> Result<bool, SolveError> {
    let tuning = &session.options.tuning;
    let mut wish = session.timed("prepare", || {
        problem.narrowed_to(words(problem, vocabulary.worst).iter())
    });
    wish.narrowed = problem.narrowed;
    if !vocabulary.is_lavish {
        wish = wish.mostly(words(problem, Rank::Familiar));
    }
    let (top, left) = table.map_or((0, 0), |table| table.first);
    if let Some((rows, columns)) = table.map(Extent::size) {
        // A box starts at cell (0, 0), so the table moves there.
        wish.hand.bounds = Some(BoxSize {
            rows: rows as u32,
            columns: columns as u32,
        });
        wish.hand.previous = wish.hand.previous.map(|grid| grid.shifted((-top, -left)));
        wish.previous = wish
            .previous
            .into_iter()
            .map(|((row, column), tile)| ((row - top, column - left), tile))
            .collect();
    }
    let head_starts = match vocabulary {
        DECENT if table.is_none() => tuning.head_starts_against_obscenity,
        _ if problem.is_dense() => tuning.head_starts_for_a_dense_wish,
        _ => tuning.head_starts_for_a_wish,
    };
    let own = Incumbent::new(&Puzzle::Bananagrams(wish.hand.clone()));
    if refute_by_argument(&wish, &own, session).is_none() {
        run_stages(
            &wish,
            &own,
            head_starts * head_start(problem, session),
            true,
            &session.unobserved(),
        )?;
    }
    let Some(Verified::Grid(grid)) = own.best() else {
        return Ok(false);
    };
    incumbent.prefer(
        verify(problem, grid.grid().clone().shifted((top, left)))?,
        &own,
        session,
    );
    Ok(true)
}
