//! Answers for people. Every line but those of a grid or a board is `label: text`, so that the output reads back.

mod board;
mod grid;

use anstyle::{AnsiColor, Style};
use serde_json::Value;
use tilesat_model::{Claim, Evidence, Game, Goal, Measure, Objective, Outcome, Puzzle, Solution};

pub use grid::on_one_line;

/// Colours text, if colour is wanted.
#[derive(Clone, Copy)]
struct Painter {
    colour: bool,
}

impl Painter {
    fn paint(self, style: Style, text: &str) -> String {
        if self.colour {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    }
}

/// The whole answer, without a final line feed.
pub fn describe(puzzle: &Puzzle, claim: &Claim, colour: bool) -> String {
    let painter = Painter { colour };
    let headline = |colour: AnsiColor, verdict: &str, text: &str| {
        format!(
            "{}: {text}",
            painter.paint(colour.on_default().bold(), verdict)
        )
    };
    let reason = claim.reason.as_deref().unwrap_or_default();
    let mut lines = match (puzzle, &claim.solution, &claim.hint) {
        (Puzzle::Bananagrams(hand), Some(Solution::Grid(grid)), _) => {
            let headline = headline(AnsiColor::Green, "yes", &grid::summary(grid));
            [vec![headline], grid::lines(hand, grid, claim, painter)].concat()
        }
        (Puzzle::Game2048(game), Some(Solution::Play(play)), _) => {
            let headline = headline(AnsiColor::Green, "yes", &board::summary(game, play, claim));
            [vec![headline], board::lines(game, play, painter)].concat()
        }
        (Puzzle::Bananagrams(hand), _, Some(hint)) => {
            vec![headline(AnsiColor::Green, "yes", &grid::hint(hand, hint))]
        }
        _ if claim.verdict == Outcome::No => vec![headline(AnsiColor::Red, "no", reason)],
        _ => vec![headline(AnsiColor::Yellow, "unknown", reason)],
    };
    lines.extend(
        facts(puzzle, claim)
            .into_iter()
            .filter_map(|(label, text)| Some(format!("{label}: {}", text?))),
    );
    lines.join("\n").trim_end().to_owned()
}

fn facts(puzzle: &Puzzle, claim: &Claim) -> [(&'static str, Option<String>); 10] {
    [
        (
            "value",
            claim
                .value
                .map(|value| describe_value(puzzle, value, claim.optimal)),
        ),
        (
            "bound",
            claim.bound.map(|bound| describe_bound(puzzle, bound)),
        ),
        (
            "why",
            claim
                .reason
                .clone()
                .filter(|_| claim.verdict == Outcome::Yes && claim.evidence.is_none()),
        ),
        (
            "evidence",
            claim
                .evidence
                .map(|evidence| describe_evidence(evidence, claim)),
        ),
        (
            "solutions",
            claim
                .count
                .map(|count| describe_count(count, claim.exact == Some(true))),
        ),
        (
            "run again",
            claim
                .rerun
                .as_ref()
                .filter(|jobs| !jobs.is_empty())
                .map(|jobs| jobs.join(" ")),
        ),
        (
            "look-ahead",
            (claim.lookahead == Some(true))
                .then(|| "native search helped; --pure forbids it".into()),
        ),
        (
            "word list",
            claim
                .word_list
                .as_ref()
                .map(|name| format!("built in ({name})")),
        ),
        ("id", claim.id.as_ref().map(Value::to_string)),
        ("stats", claim.stats.as_ref().map(describe_stats)),
    ]
}

/// "1 tile", "2 tiles".
fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn describe_value(puzzle: &Puzzle, value: u128, optimal: Option<bool>) -> String {
    let (quantity, best) = match puzzle {
        Puzzle::Bananagrams(hand) => match hand.minimize {
            Some(Objective::Area) => ("cells in the bounding box", "the fewest"),
            Some(Objective::Words) => ("words", "the fewest"),
            Some(Objective::Moved) => ("tiles moved", "the fewest"),
            _ => ("tiles dumped", "the fewest"),
        },
        Puzzle::Game2048(game) => match game.goal {
            Goal::Maximize(Measure::Tile) => ("largest tile", "the greatest"),
            Goal::Maximize(Measure::Score) => ("score", "the greatest"),
            _ => ("merging moves", "the most"),
        },
    };
    format!("{value} ({quantity}){}", standing(optimal, best))
}

fn describe_bound(puzzle: &Puzzle, bound: u128) -> String {
    match puzzle {
        Puzzle::Bananagrams(_) => format!("no grid has a value below {bound}"),
        Puzzle::Game2048(Game {
            goal: Goal::Reach(..),
            ..
        }) => format!("no win has fewer than {bound} moves"),
        Puzzle::Game2048(_) => format!("no play has a value above {bound}"),
    }
}

fn standing(optimal: Option<bool>, best: &str) -> String {
    match optimal {
        Some(true) => format!(", {best} possible"),
        Some(false) => format!(", not proved {best}"),
        None => String::new(),
    }
}

fn describe_evidence(evidence: Evidence, claim: &Claim) -> String {
    let text = match evidence {
        _ if claim.verdict == Outcome::Yes => {
            return format!("solver ({})", claim.reason.as_deref().unwrap_or_default());
        }
        Evidence::Argument => "argument (no search was needed)",
        Evidence::Search => "search (native look-ahead tried everything)",
        Evidence::Proof => "proof (the refutation was checked)",
        _ => "solver (it found the formula unsatisfiable; --proof DIR checks that)",
    };
    text.into()
}

fn describe_count(count: u64, exact: bool) -> String {
    match (count, exact) {
        (1, true) => "exactly 1, so it is unique".into(),
        (_, true) => format!("exactly {count}"),
        (_, false) => format!("at least {count}"),
    }
}

fn describe_stats(stats: &Value) -> String {
    let entries = |value: &Value| value.as_object().cloned().unwrap_or_default().into_iter();
    let facts = entries(stats).filter(|(_, value)| !value.is_object());
    let facts = facts.map(|(name, value)| {
        format!(
            "{name} {}",
            value.as_str().map_or(value.to_string(), str::to_owned)
        )
    });
    let times = entries(&stats["seconds"])
        .map(|(name, time)| format!("{name} {:.1} ms", time.as_f64().unwrap_or(0.0) * 1e3));
    format!(
        "{}\ntimes: {}",
        facts.collect::<Vec<_>>().join(", "),
        times.collect::<Vec<_>>().join(", ")
    )
}
