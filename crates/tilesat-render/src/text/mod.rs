//! Answers as text for people. Every line but those of a grid or a board is `label: text`, so that
//! the output can be read back as an answer.

mod board;
mod chances;
mod crossword;
mod facts;
mod grid;
mod hint;

use anstyle::{AnsiColor, Style};
use tilesat_model::{Outcome, Puzzle, Solution, StatedAnswer};

pub use crossword::is_unfamiliar;
pub use grid::on_one_line;

/// Colours text for a terminal, if colour is wanted.
#[derive(Clone, Copy)]
struct Painter {
    uses_colour: bool,
}

impl Painter {
    fn paint(self, style: Style, text: &str) -> String {
        if self.uses_colour {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    }

    /// The first line of an answer: the verdict in its colour, and then `text`.
    fn headline(self, verdict: Outcome, text: &str) -> String {
        let (word, colour) = match verdict {
            Outcome::Yes => ("yes", AnsiColor::Green),
            Outcome::No => ("no", AnsiColor::Red),
            Outcome::Unknown => ("unknown", AnsiColor::Yellow),
        };
        let word = self.paint(colour.on_default().bold(), word);
        format!("{word}: {text}")
    }
}

/// The whole answer, without a final line feed.
pub fn describe(puzzle: &Puzzle, claim: &StatedAnswer, colour: bool) -> String {
    let painter = Painter {
        uses_colour: colour,
    };
    let reason = claim.reason.as_deref().unwrap_or_default();

    let mut lines = Vec::new();
    match (puzzle, &claim.solution, &claim.hint) {
        (Puzzle::Bananagrams(hand), Some(Solution::Grid(grid)), _) => {
            lines.push(painter.headline(Outcome::Yes, &grid::summary(grid)));
            lines.extend(crossword::lines(hand, grid, claim, painter));
        }
        (Puzzle::Game2048(game), Some(Solution::Play(play)), _) => {
            lines.push(painter.headline(Outcome::Yes, &board::summary(game, play, claim)));
            lines.extend(board::lines(game, play, claim, painter));
        }
        (Puzzle::Bananagrams(hand), _, Some(hint)) => {
            lines.push(painter.headline(Outcome::Yes, &hint::hint_sentence(hand, hint)));
        }
        (Puzzle::Game2048(game), None, _) if claim.verdict == Outcome::Yes => {
            lines.push(painter.headline(Outcome::Yes, &chances::summary(game, &claim.chances)));
        }
        _ if claim.verdict == Outcome::No => lines.push(painter.headline(Outcome::No, reason)),
        _ => lines.push(painter.headline(Outcome::Unknown, reason)),
    }

    if let Puzzle::Game2048(game) = puzzle {
        lines.extend(chances::lines(game, &claim.chances));
    }
    lines.extend(facts::lines(puzzle, claim));
    lines.join("\n").trim_end().to_owned()
}
