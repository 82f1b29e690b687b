//! The ranks of the built-in words. The build script shares this file.

/// How suitable a word is for a family's game, from the most suitable to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Most people know it.
    Familiar,
    /// Few know it, but a small word list has it, so it is legal wherever familiar words are.
    Odd,
    /// A desk dictionary has it.
    Ordinary,
    /// Only a large list has it.
    Obscure,
    /// Some would object to it.
    Obscene,
}
