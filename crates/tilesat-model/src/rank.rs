//! How welcome a word is on a family's table.

/// From the most welcome to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Most people know it.
    Familiar,
    /// A desk dictionary has it.
    Ordinary,
    /// Only a large list has it.
    Obscure,
    /// Some would object to it.
    Obscene,
}
