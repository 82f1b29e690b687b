//! Which tiles of one value would merge, found by a scan of each line. It takes no slide to know.
//!
//! ```text
//! pair[i]      = waiting[i] ∧ x[i] has the value
//! single[i]    = waiting[i] ∧ x[i] is another tile
//! waiting[i+1] = if waiting[i] then x[i] is empty else x[i] has the value
//! ```

use tilesat_cnf::gates::{Gates, Wire};

use super::axis::PerAxis;
use super::code::TileCode;
use super::frame::{Frame, Lines};

/// What a slide along one axis does to the tiles of one value. The direction makes no difference.
#[derive(Default)]
pub(super) struct Pairing {
    /// As many of these hold as there are pairs that merge.
    pub pairs: Vec<Wire>,
    /// As many of these hold as there are tiles left over.
    pub singles: Vec<Wire>,
}

/// What becomes of the tiles `2^exponent` if the rows slide, and if the columns do.
pub(super) fn pair_up(
    gates: &mut Gates,
    code: TileCode,
    frame: &Frame,
    exponent: u8,
) -> PerAxis<Pairing> {
    PerAxis {
        rows: scan(gates, code, &frame.rows, exponent),
        columns: scan(gates, code, &frame.columns(), exponent),
    }
}

fn scan(gates: &mut Gates, code: TileCode, lines: &Lines, exponent: u8) -> Pairing {
    let mut pairing = Pairing::default();
    for line in lines {
        let mut waiting = Wire::FALSE;
        let mut pairs = Vec::new();
        for &tile in line {
            let matches = code.is(gates, tile, exponent);
            pairs.push(gates.and([waiting, matches]));
            pairing
                .singles
                .push(gates.and([waiting, tile.occupied(), !matches]));
            waiting = gates.ite(waiting, !tile.occupied(), matches);
        }
        pairing.singles.push(waiting);

        // Two pairs never end in neighbouring cells, so one wire serves both.
        for neighbours in pairs.rchunks(2) {
            pairing.pairs.push(gates.or(neighbours.iter().copied()));
        }
    }
    pairing
}
