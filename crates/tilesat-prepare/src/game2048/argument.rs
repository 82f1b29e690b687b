//! The one-line arguments about a game: its tiles are too few, or its cells are.

use tilesat_model::{Board, Game, GameRule, Goal, Measure, Spawns};

use super::ceiling::Pile;
use super::no_moves::{may_stay, starts_on_final_board};
use super::{check, count_moves, given_value, measure, starting_value, tile_value};
use crate::bananagrams::partition_point;

/// What no play of a game exceeds, by the [`ceiling`](super::ceiling) and for want of cells.
pub struct Ceiling<'a> {
    game: &'a Game,
    start: Pile,
    /// The largest tile that the cells have room to make.
    for_want_of_cells: u128,
    /// Under a rule that it does not know, the ceiling rules nothing out.
    knows_the_rules: bool,
}

impl<'a> Ceiling<'a> {
    /// The rules under which a ceiling holds, and so the arguments that rest on one. Clauses, walls
    /// and a final board only take plays away.
    pub const RULES: &'static [GameRule] = &[
        GameRule::ScoreGoal,
        GameRule::MergingGoal,
        GameRule::Maximize,
        GameRule::MoveLimit,
        GameRule::Walls,
        GameRule::ListedSpawns,
        GameRule::ChosenSpawns,
        GameRule::RandomSpawns,
        GameRule::HostileSpawns,
        GameRule::OpeningSpawns,
        GameRule::Clauses,
        GameRule::PlayOn,
        GameRule::UnknownCells,
        GameRule::FinalBoard,
    ];

    /// It takes one pass over the board.
    pub fn new(game: &'a Game) -> Self {
        let for_want_of_cells = match jamming_sum(game) {
            Some(sum) if measure(game) == Measure::Tile => 1 << sum.ilog2(),
            _ => u128::MAX,
        };
        Self {
            game,
            start: Pile::at_start(game),
            for_want_of_cells,
            knows_the_rules: game.has_only(Self::RULES),
        }
    }

    /// No play of up to `moves` moves reaches more than this.
    pub fn within(&self, moves: u32) -> u128 {
        if !self.knows_the_rules {
            return u128::MAX;
        }
        let moves = moves.min(self.game.max_moves.unwrap_or(u32::MAX));
        if moves == 0 && !self.game.has_unknown_cells() {
            return starting_value(self.game);
        }
        let by_merging = self
            .start
            .clone()
            .ceiling(self.game, measure(self.game), 0..moves);
        by_merging.min(self.for_want_of_cells)
    }

    /// No play of fewer moves than this reaches `wanted`.
    pub fn fewest_moves(&self, wanted: u128) -> u32 {
        let is_too_few = |moves: usize| self.within(moves as u32) < wanted;
        let enough = (0..u32::BITS)
            .map(|power| 1 << power)
            .find(|&moves| !is_too_few(moves));
        partition_point(0..enough.unwrap_or(1 << 31), is_too_few) as u32
    }
}

/// The sum of the tiles that a board gives.
fn given_sum(board: &Board) -> u128 {
    board.exponents.iter().copied().map(tile_value).sum()
}

/// The most that the tiles of the start can sum to.
fn tile_sum(game: &Game) -> u128 {
    given_sum(&game.board) + game.board.unknown.len() as u128 * tile_value(game.largest_tile)
}

/// The cells that are no walls.
fn open_cells(game: &Game) -> usize {
    game.board.exponents.len() - game.board.walls.len()
}

/// A sum that the tiles never pass, if only 2s and 4s spawn.
///
/// Take a multiple x of 4, no less than the sum, with a binary digit 1 for each cell. In steps of at most 4 the sum
/// cannot pass both x and x + 2. But x + 2 takes more tiles than there are cells, and x fills them with different ones.
fn jamming_sum(game: &Game) -> Option<u128> {
    let spawns_are_small = match &game.spawns {
        Spawns::Listed(list) => !list.is_empty() && list.iter().all(|spawn| spawn.exponent <= 2),
        Spawns::Best | Spawns::Random | Spawns::Worst => true,
    };
    // With more cells, the sum would be far beyond any play, and might not fit in 128 bits.
    let cells = open_cells(game);
    if !spawns_are_small || !(1..100).contains(&cells) {
        return None;
    }

    let mut quarter = tile_sum(game).div_ceil(4);
    while (quarter.count_ones() as usize) < cells {
        // This sets the lowest bit that is 0.
        quarter |= quarter + 1;
    }
    Some(4 * quarter)
}

/// Moves keep the sum of the tiles, and spawns only add to it.
fn final_sum_is_wrong(game: &Game) -> Option<String> {
    let end = game.final_board.as_ref()?;
    let final_sum = given_sum(end);

    let least = given_sum(&game.board);
    if end.unknown.is_empty() && least > final_sum {
        return Some(format!(
            "the given tiles sum to {least}, those of the final board to only {final_sum}, and the sum never falls"
        ));
    }

    let most = tile_sum(game);
    (game.spawns == Spawns::NONE && most < final_sum).then(|| {
        format!(
            "the tiles sum to at most {most}, those of the final board to {final_sum}, and moves never change the sum"
        )
    })
}

/// Says why the goal is out of reach, if one line shows that.
pub fn impossible_by_argument(game: &Game) -> Option<String> {
    if check(game).is_err() || !game.has_only(Ceiling::RULES) {
        return None;
    }
    let must_move = !game.has_unknown_cells() && !may_stay(game);
    if game.max_moves == Some(0) && must_move {
        return Some("no move is allowed, and making none breaks a clause".into());
    }
    let Goal::Reach(measure, wanted) = game.goal else {
        return None;
    };
    let is_won_as_given = given_value(game) >= wanted && starts_on_final_board(game);
    if is_won_as_given && !game.play_on && must_move {
        return Some(
            "the goal is reached before any move, which ends the play, and that breaks a clause"
                .into(),
        );
    }

    if let Some(reason) = final_sum_is_wrong(game) {
        return Some(reason);
    }

    let ceiling = Ceiling::new(game);
    let most = ceiling.within(u32::MAX);
    if most >= wanted {
        return None;
    }

    if ceiling.for_want_of_cells < wanted
        && let Some(jam) = jamming_sum(game)
    {
        return Some(format!(
            "the sum of the tiles grows by 2 or 4 at a time and cannot pass {jam}, where different tiles fill all {} cells, \
             so no tile exceeds {}",
            open_cells(game),
            ceiling.for_want_of_cells
        ));
    }
    if measure == Measure::Tile && game.spawns == Spawns::NONE {
        let sum = tile_sum(game);
        if sum < wanted {
            let bound = if game.has_unknown_cells() {
                "at most "
            } else {
                ""
            };
            return Some(format!(
                "the tiles sum to {bound}{sum}, which is less than {wanted}, and moves never change the sum"
            ));
        }
    }

    let reached = match measure {
        Measure::Tile => format!("no tile would exceed {most}"),
        Measure::Score => format!("the score would be at most {most}"),
        Measure::MergingMoves => format!("at most {most} of the moves could merge"),
    };
    let within = match game.max_moves {
        Some(moves) => format!(" within {}", count_moves(moves)),
        None => String::new(),
    };
    Some(format!("even if equal tiles always met, {reached}{within}"))
}
