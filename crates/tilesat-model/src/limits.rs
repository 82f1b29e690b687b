//! The largest inputs that are read. Anything larger is refused with a message.

/// Bytes in an instance or a word list, and in anything that is packed.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// Bytes in an answer. A strategy of the real game can list tens of millions of positions.
pub const MAX_ANSWER_BYTES: usize = 2000 << 20;
/// Tiles in a hand or a grid.
pub const MAX_TILES: usize = 100_000;
/// Bytes in the symbol of one tile.
pub const MAX_SYMBOL_BYTES: usize = 256;
/// Words in a list.
pub const MAX_WORDS: usize = 20_000_000;
/// Cells of a board.
pub const MAX_CELLS: usize = 20_000_000;
/// The side of a box, and the distance of a tile from cell (0, 0) along either axis.
pub const MAX_SIDE: u32 = 1_000_000;
/// `max_moves`, and the moves or spawns in a list.
pub const MAX_MOVES: u32 = 1_000_000;
/// The largest tile given on a board is 2 to this power.
pub const MAX_EXPONENT: u8 = 62;
/// The largest `target`, `score` or `merging_moves`.
pub const MAX_GOAL: u128 = 1 << 100;
/// Cells of a board on which tiles spawn at random or against the player.
pub const MAX_REAL_CELLS: usize = 64;

/// The largest tile given on such a board is 2 to this power.
pub const MAX_REAL_EXPONENT: u8 = 50;

/// The largest `score` or `merging_moves` there.
pub const MAX_REAL_TOTAL: u128 = u32::MAX as u128;

/// A user's clauses, and the names in one.
pub const MAX_USER_CLAUSES: usize = 1_000_000;
/// Cells of a box over which a wildcard ranges.
pub const MAX_WILDCARD_CELLS: usize = 100_000;

/// Levels of lists and objects in `id` and `source`.
pub const MAX_NESTING: usize = 64;
/// A grid whose bounding box has more cells than this is written as `cells`.
pub const MAX_DENSE_CELLS: u64 = 1_000_000;

/// Fails with a message if there are more than `limit` of `things`.
pub fn at_most(count: usize, limit: usize, things: &str) -> Result<(), String> {
    if count > limit {
        Err(format!(
            "more than the limit of {limit} {things}; use fewer"
        ))
    } else {
        Ok(())
    }
}
