//! The streams of random numbers. Each stage of each lane has one to itself, so that what one stage
//! draws does not change what another does.

use rand_pcg::Pcg64Mcg;

use crate::session::Session;

const STREAMS_A_LANE: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum RandomStream {
    Shapes,
    Samples,
    Dives,
    Crossings,
    Layouts,
    Boxes,
    Minimiser,
    Slots,
}

impl RandomStream {
    /// Listing begins when the stages have ended, so its shapes may reuse a stream. Any but their
    /// own will do, which would find the first grid again.
    pub const LISTED_SHAPES: Self = Self::Layouts;

    /// The generator for work that is on no lane.
    pub fn rng(self, session: &Session) -> Pcg64Mcg {
        self.rng_of_lane(0, session)
    }

    pub fn rng_of_lane(self, lane: usize, session: &Session) -> Pcg64Mcg {
        session.rng(STREAMS_A_LANE * lane + self as usize)
    }
}
