//! Placing words natively: dives and an exhaustive search for any hand, filling for tight boxes and shapes, and
//! layouts of chosen words.

mod capacity;
mod choosing;
pub mod crossings;
mod dive;
mod exhaustive;
pub mod filling;
mod layouts;
mod limits;
mod slots;
mod table;
mod words;

pub use choosing::Chooser;
pub use dive::Diver;
pub use exhaustive::{Exhaustive, Outcome};
pub use layouts::Layouter;
pub use slots::SlotFiller;
pub use words::Words;
