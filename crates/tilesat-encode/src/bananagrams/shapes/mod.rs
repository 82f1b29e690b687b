//! Fix the shape, and let the solver pick the letters. These formulas are small and narrowed: they only find a `yes`.

mod affinity;
mod choice;
mod draw;
mod fill;

pub use affinity::Affinity;
pub(super) use choice::{RULES, encode};
pub use draw::Sketch;
pub use fill::{Filling, Slot};
