//! One word of a list or of a rule.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Folding;

/// One word.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Word {
    /// Spelt by any tiles whose symbols join up to this text.
    Text(String),
    /// Spelt by exactly these symbols.
    Symbols(Vec<String>),
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Symbols(symbols) => f.write_str(&symbols.join(" ")),
        }
    }
}

impl Word {
    /// The text that it spells.
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Symbols(symbols) => symbols.concat(),
        }
    }

    /// The form of this word that is compared.
    pub fn folded(&self, folding: Folding) -> Self {
        match self {
            Self::Text(text) => Self::Text(folding.apply(text)),
            Self::Symbols(symbols) => {
                Self::Symbols(symbols.iter().map(|symbol| folding.apply(symbol)).collect())
            }
        }
    }
}
