//! The schemas of the manual, compiled.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;

pub static INSTANCE: LazyLock<Schema> = LazyLock::new(|| Schema::named("instance"));
pub static ANSWER: LazyLock<Schema> = LazyLock::new(|| Schema::named("answer"));

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

pub struct Schema {
    pub text: String,
    schemas: boon::Schemas,
    index: boon::SchemaIndex,
}

impl Schema {
    fn named(name: &str) -> Self {
        const ADDRESS: &str = "urn:tilesat:schema";

        let path = in_repository(&format!("docs/schemas/{name}.schema.json"));
        let text = fs::read_to_string(path).unwrap();
        let document = serde_json::from_str(&text).unwrap();

        let mut compiler = boon::Compiler::new();
        compiler.add_resource(ADDRESS, document).unwrap();
        let mut schemas = boon::Schemas::new();
        let index = compiler.compile(ADDRESS, &mut schemas).unwrap();
        Self {
            text,
            schemas,
            index,
        }
    }

    pub fn fits(&self, document: &Value) -> bool {
        self.schemas.validate(document, self.index).is_ok()
    }

    pub fn fits_text(&self, json: &str) -> bool {
        self.fits(&serde_json::from_str(json).unwrap())
    }
}
