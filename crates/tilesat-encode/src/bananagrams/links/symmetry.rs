//! Symmetry breaking: equal tiles can be exchanged, and a grid can be transposed.

use itertools::Itertools;
use tilesat_cnf::{Lit, Sink};
use tilesat_runtime::Halted;

use super::graph::Links;
use super::roles::Roles;
use super::tiles::HandTiles;

/// Equal tiles are sorted by their roles across, and those that have none by their roles down.
///
/// For successive equal tiles a and b: b plays its k-th role → a plays one of its first k.
pub(super) fn order_equal_tiles(
    tiles: &HandTiles,
    across: &Roles,
    down: &Roles,
    sink: &mut dyn Sink,
) -> Result<(), Halted> {
    sink.group("symmetry");
    for (a, b) in (0..tiles.count()).tuple_windows() {
        if tiles.kinds[a] != tiles.kinds[b] {
            continue;
        }

        sink.checkpoint()?;
        let b_is_across = sink.any_of(across.of_tile[b].iter().copied());
        let mut a_has_role_so_far = Lit::FALSE;
        for (roles, b_is_exempt) in [(across, Lit::FALSE), (down, b_is_across)] {
            for (&a_plays, &b_plays) in roles.of_tile[a].iter().zip(&roles.of_tile[b]) {
                a_has_role_so_far = sink.any_of([a_has_role_so_far, a_plays]);
                sink.implies_any([b_plays], [a_has_role_so_far, b_is_exempt]);
            }
        }
    }
    Ok(())
}

/// The first tile is in an across word. If it is in any word, a solution or its transpose has that.
pub(super) fn exclude_transposes(links: &Links, sink: &mut dyn Sink) {
    sink.clause([links.across.has_next[0], links.across.has_previous[0]]);
}
