//! Solves a puzzle, and turns its answer into what the page shows.

use std::time::Duration;

use tilesat_core::pictures::describe;
use tilesat_core::{Answer, Event, Instance, Options, Outcome, Result};
use tilesat_model::{Grid, Hand, Hint, Puzzle, Solution};
use tilesat_verify::runs;

use crate::grid::{self, typed_tiles};
use crate::protocol::{Finding, PageReply, PuzzleForm, ShownHint, SolveForm, TileMark};
use crate::puzzle;
use crate::word_lists::WordLists;
use crate::wording::{reworded, sentence};

/// How many seeds are tried for a grid that the user has not seen.
const TRIES_FOR_ANOTHER: u64 = 8;

/// The rules that may be to blame for a `no`, and how long each gets to show that.
const SUSPECTS: [&str; 5] = [
    "box",
    "min_word_length",
    "require",
    "forbid",
    "distinct_words",
];
const TIME_FOR_A_SUSPECT: Duration = Duration::from_millis(500);

/// Hears of each reply that could be given before the work ends.
pub type Listener = fn(&PageReply);

pub struct Solver<'a> {
    pub lists: &'a WordLists,
    pub listener: Listener,
}

impl Solver<'_> {
    pub fn solve(&self, form: &SolveForm) -> Result<Finding> {
        let instance = puzzle::read(&form.puzzle, self.lists)?;
        let is_hint = form.is_hint == Some(true);

        let mut found = self.solve_once(&instance, form.seed, is_hint)?;
        for tried in 1..TRIES_FOR_ANOTHER {
            if form.other_than.as_ref() != Some(&found.solution) {
                break;
            }
            found = self.solve_once(&instance, form.seed + tried, is_hint)?;
        }

        if found.verdict == "no" {
            found.cause = self.rule_to_blame(&form.puzzle);
        }
        Ok(found)
    }

    fn solve_once(&self, instance: &Instance, seed: u64, is_hint: bool) -> Result<Finding> {
        let present = if is_hint { hint_finding } else { finding };
        let listener = self.listener;
        let observed = instance.clone();

        let options = Options::default()
            .seed(seed)
            .observer(move |event| match event {
                Event::Improved(answer) => listener(&PageReply::Solve(present(&observed, answer))),
                // The others are about how to stop the command.
                Event::Notice(notice) if !notice.contains("Ctrl-C") => log::warn!("{notice}"),
                _ => {}
            });
        Ok(present(instance, &tilesat_core::solve(instance, &options)?))
    }

    /// A rule without which a solution turns up soon.
    fn rule_to_blame(&self, form: &PuzzleForm) -> Option<String> {
        let options = Options::default().timeout(TIME_FOR_A_SUSPECT);

        for rule in SUSPECTS {
            let mut relaxed = form.clone();
            relaxed.fields.remove("previous");
            if relaxed.fields.remove(rule).is_some()
                && let Ok(instance) = puzzle::read(&relaxed, self.lists)
                && let Ok(answer) = tilesat_core::solve(&instance, &options)
                && answer.verdict() == Outcome::Yes
            {
                return Some(rule.into());
            }
        }
        None
    }
}

pub fn finding(instance: &Instance, answer: &Answer) -> Finding {
    let (solution, before) = match (&instance.puzzle, answer.solution()) {
        (Puzzle::Bananagrams(hand), Some(Solution::Grid(grid))) => {
            grid::stored_together(grid, &hand.previous.clone().unwrap_or_default())
        }
        (_, Some(Solution::Play(play))) => {
            let letters = play.moves.iter().map(|direction| direction.letter());
            (letters.collect(), String::new())
        }
        _ => Default::default(),
    };

    Finding {
        verdict: match answer.verdict() {
            Outcome::Yes => "yes",
            Outcome::No => "no",
            Outcome::Unknown => "unknown",
        },
        reason: reworded(answer.reason().unwrap_or_default()),
        cause: None,
        solution,
        before,
        is_optimal: answer.optimal() == Some(true),
        search_helped: answer.used_lookahead(),
        dumped: typed_tiles(answer.dumped().unwrap_or_default()),
        hint: None,
    }
}

/// The same with one word of the grid. Its `solution` is the table once that word is laid.
fn hint_finding(instance: &Instance, answer: &Answer) -> Finding {
    let mut found = finding(instance, answer);
    let hinted = answer.clone().into_hint(instance);
    let (Puzzle::Bananagrams(hand), Some(Solution::Grid(whole)), Some(hint)) =
        (&instance.puzzle, answer.solution(), hinted.hint())
    else {
        return found;
    };

    let word: Grid = runs(whole)
        .iter()
        .filter(|run| run.start == hint.cell && run.direction() == hint.direction)
        .flat_map(|run| run.cells())
        .map(|cell| (cell, whole.tiles[&cell].clone()))
        .collect();
    let marks = word.tiles.keys().map(|&cell| (cell, TileMark::Hinted));

    let before = hand.previous.clone().unwrap_or_default();
    let mut after = before.clone();
    after
        .tiles
        .retain(|cell, _| !hinted.cells_to_lift().contains(cell));
    after.tiles.extend(word.tiles.clone());

    (found.solution, found.before) = grid::stored_together(&after, &before);
    found.hint = Some(ShownHint {
        sentence: hint_sentence(instance, hand, &hinted, hint),
        tiles: grid::shown(&word, &marks.collect()),
        lift: hinted.cells_to_lift().to_vec(),
    });
    found
}

/// The first line of what the command prints. On an empty table the drawing alone gives the place.
fn hint_sentence(instance: &Instance, hand: &Hand, hinted: &Answer, hint: &Hint) -> String {
    let quoted = format!("try “{}”", hint.word);
    if hand.previous.is_none() {
        return sentence(&format!("{quoted} {}", hint.direction));
    }

    let text = describe(instance, hinted, false);
    let headline = text.lines().next().unwrap_or_default();
    let advice = headline.trim_start_matches("yes: ");
    sentence(&advice.replacen(&format!("try {}", hint.word), &quoted, 1))
}
