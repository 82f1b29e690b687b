//! An answer to the real game as text: each move's chance in plain words.

use tilesat_model::{Game, Spawns, StatedChances};

use crate::wording::{chance, direction};

/// What follows the `yes`.
pub(super) fn summary(game: &Game, chances: &StatedChances) -> String {
    if game.spawns == Spawns::Worst {
        return "the goal can be forced, whatever spawns".into();
    }

    match (chances.chance, chances.bounds) {
        (Some(1.0), _) | (None, Some((1.0, _))) => "with best play, the goal is certain".into(),
        (Some(exact), _) => format!(
            "with best play, the chance of the goal is {}",
            chance(exact)
        ),
        (None, Some((least, 1.0))) => format!(
            "with best play, the chance of the goal is at least {}",
            chance(least)
        ),
        (None, Some((least, most))) => format!(
            "with best play, the chance of the goal lies between {} and {}",
            chance(least),
            chance(most)
        ),
        (None, None) => "the goal has some chance".into(),
    }
}

/// A line for each legal first move, the best first.
pub(super) fn lines(game: &Game, chances: &StatedChances) -> Vec<String> {
    let mut by_move = chances.by_move.clone().unwrap_or_default();
    by_move.sort_by(|(_, a), (_, b)| b.total_cmp(a));

    let mut lines = Vec::new();
    if let Some(best) = chances.best_move
        && chances.chance > Some(0.0)
    {
        lines.push(format!("best move: {}", direction(best)));
    }

    for (first, after) in by_move {
        let outlook = match game.spawns {
            Spawns::Worst if after > 0.0 => "wins, whatever spawns".into(),
            Spawns::Worst => "the opponent can stop it".into(),
            _ if after <= 0.0 => "no chance".into(),
            _ => chance(after),
        };
        lines.push(format!("after {}: {outlook}", direction(first)));
    }
    lines
}
