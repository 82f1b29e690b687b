//! An encoding and its parameters, as headers and manifests store them.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tilesat_encode::{Encoding, Recipe};

/// The program and version, as stored files name them.
pub const GENERATOR: &str = concat!("tilesat ", env!("CARGO_PKG_VERSION"));

/// Which formula of a puzzle is meant, in a form that outlasts the encoder.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredEncoding {
    /// The encoding's name.
    pub name: String,
    /// Its version, which rises whenever its clauses change.
    pub version: u32,
    /// The [`Recipe`] as JSON.
    pub parameters: Box<RawValue>,
}

impl StoredEncoding {
    /// The stored form of `recipe`.
    pub fn of(recipe: &Recipe) -> Self {
        let Encoding { name, version, .. } = recipe.encoding();
        let parameters = serde_json::value::to_raw_value(recipe).expect("a recipe has a JSON form");
        Self {
            name: name.into(),
            version,
            parameters,
        }
    }

    /// The recipe, unless this version of the encoding is no longer built.
    pub fn recipe(&self) -> Option<Recipe> {
        let recipe = serde_json::from_str::<Recipe>(self.parameters.get()).ok()?;
        let recipe = recipe.in_version(self.version)?;
        (recipe.encoding().name == self.name).then_some(recipe)
    }
}
