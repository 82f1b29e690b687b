//! The questions that deepening puts to the solver, and how lanes share one.

use std::sync::{Arc, Mutex, PoisonError};

use crate::engine::CubeQueue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LengthQuestion {
    /// Does a play of exactly so many moves reach this value?
    Reaches { moves: u32, wanted: u128 },
    /// Does any play last so long without a loop?
    Lasts { moves: u32 },
}

/// The question that the leading lane has split into cubes, for all lanes to take.
#[derive(Default)]
pub(super) struct OpenQuestion {
    split: Mutex<Option<SplitQuestion>>,
}

struct SplitQuestion {
    question: LengthQuestion,
    cubes: Arc<CubeQueue>,
}

impl OpenQuestion {
    /// Makes `question` the open one, and returns the new queue of its cubes.
    pub fn open(&self, question: LengthQuestion) -> Arc<CubeQueue> {
        let cubes = Arc::<CubeQueue>::default();
        let mut split = self.split.lock().unwrap_or_else(PoisonError::into_inner);
        *split = Some(SplitQuestion {
            question,
            cubes: cubes.clone(),
        });
        cubes
    }

    /// The queue of the question's cubes, if it is the open one.
    pub fn cubes_of(&self, question: LengthQuestion) -> Option<Arc<CubeQueue>> {
        let split = self.split.lock().unwrap_or_else(PoisonError::into_inner);
        let split = split.as_ref().filter(|split| split.question == question)?;
        Some(split.cubes.clone())
    }
}
