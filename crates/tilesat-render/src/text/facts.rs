//! The lines that end an answer to either game: its value, its evidence, statistics and the like.

use serde_json::Value;
use tilesat_model::{Evidence, Goal, Measure, Objective, Outcome, Puzzle, StatedAnswer};

/// A `label: text` line for each fact that the answer has.
pub(super) fn lines(puzzle: &Puzzle, claim: &StatedAnswer) -> Vec<String> {
    let mut lines = Vec::new();

    if let Some(value) = claim.value {
        lines.push(value_line(puzzle, value, claim));
    }
    if let Some(bound) = claim.bound {
        lines.push(bound_line(puzzle, bound));
    }

    if let Some(evidence) = claim.evidence {
        lines.push(evidence_line(evidence, claim));
    } else if let Some(reason) = &claim.reason
        && claim.verdict == Outcome::Yes
    {
        lines.push(format!("why: {reason}"));
    }

    if let Some(count) = claim.count {
        lines.push(count_line(count, claim));
    }
    if let Some(jobs) = &claim.rerun
        && !jobs.is_empty()
    {
        lines.push(format!("run again: {}", jobs.join(" ")));
    }
    // A player does not care who found it. The JSON always says.
    if claim.lookahead == Some(true) && claim.stats.is_some() {
        lines.push("look-ahead: native search helped; --pure forbids it".to_owned());
    }
    if let Some(name) = &claim.word_list {
        lines.push(format!("word list: built in ({name})"));
    }
    if let Some(id) = &claim.id {
        lines.push(format!("id: {id}"));
    }
    if let Some(stats) = &claim.stats {
        lines.push(stats_line(stats));
        lines.push(times_line(&stats["seconds"]));
    }
    lines
}

/// The end of a sentence that says whether a value is proved to be `superlative`, such as "the
/// fewest". It is empty if the answer does not say.
pub(super) fn optimality(claim: &StatedAnswer, superlative: &str) -> String {
    match claim.optimal {
        Some(true) => format!(", {superlative} possible"),
        Some(false) => format!(", not proved {superlative}"),
        None => String::new(),
    }
}

fn value_line(puzzle: &Puzzle, value: u128, claim: &StatedAnswer) -> String {
    let (quantity, superlative) = match puzzle {
        Puzzle::Bananagrams(hand) => match hand.minimize {
            Some(Objective::Area) => ("cells in the bounding box", "the fewest"),
            Some(Objective::Words) => ("words", "the fewest"),
            Some(Objective::Moved) => ("tiles moved", "the fewest"),
            _ if hand.interlock => ("words left out", "the fewest"),
            _ => ("tiles dumped", "the fewest"),
        },
        Puzzle::Game2048(game) => match game.goal {
            Goal::Maximize(Measure::Tile) => ("largest tile", "the greatest"),
            Goal::Maximize(Measure::Score) => ("score", "the greatest"),
            _ => ("merging moves", "the most"),
        },
    };
    let optimality = optimality(claim, superlative);
    format!("value: {value} ({quantity}){optimality}")
}

fn bound_line(puzzle: &Puzzle, bound: u128) -> String {
    match puzzle {
        Puzzle::Bananagrams(_) => format!("bound: no grid has a value below {bound}"),
        Puzzle::Game2048(game) => match game.goal {
            Goal::Reach(..) => format!("bound: no win has fewer than {bound} moves"),
            Goal::Maximize(_) => format!("bound: no play has a value above {bound}"),
        },
    }
}

fn evidence_line(evidence: Evidence, claim: &StatedAnswer) -> String {
    if claim.verdict == Outcome::Yes {
        let reason = claim.reason.as_deref().unwrap_or_default();
        let source = if evidence == Evidence::Search {
            "search"
        } else {
            "solver"
        };
        return format!("evidence: {source} ({reason})");
    }

    let text = match evidence {
        Evidence::Argument => "argument (no search was needed)",
        Evidence::Search => "search (native look-ahead tried everything)",
        Evidence::Proof => "proof (the refutation was checked)",
        _ => "solver (it found the formula unsatisfiable; --proof DIR checks that)",
    };
    format!("evidence: {text}")
}

fn count_line(count: u64, claim: &StatedAnswer) -> String {
    if claim.exact != Some(true) {
        format!("solutions: at least {count}")
    } else if count == 1 {
        "solutions: exactly 1, so it is unique".to_owned()
    } else {
        format!("solutions: exactly {count}")
    }
}

/// The statistics that are single values. Nested objects, such as the times, are left out.
fn stats_line(stats: &Value) -> String {
    let mut items = Vec::new();
    for (name, value) in entries(stats) {
        match value {
            Value::Object(_) => {}
            Value::String(text) => items.push(format!("{name} {text}")),
            _ => items.push(format!("{name} {value}")),
        }
    }
    format!("stats: {}", items.join(", "))
}

fn times_line(seconds_by_phase: &Value) -> String {
    let mut items = Vec::new();
    for (phase, seconds) in entries(seconds_by_phase) {
        let milliseconds = seconds.as_f64().unwrap_or(0.0) * 1e3;
        items.push(format!("{phase} {milliseconds:.1} ms"));
    }
    format!("times: {}", items.join(", "))
}

/// The entries of a JSON object. Any other value has none.
fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}
