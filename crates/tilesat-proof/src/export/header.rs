//! The comments that make a DIMACS file say what it means.
//!
//! Each line is `c key: value`. A long value is JSON, cut into pieces on lines that repeat the key.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use tilesat_cnf::dimacs::{Document, ParseError, Writer, write_literals, write_soft};
use tilesat_cnf::{Lit, Sink, Soft};
use tilesat_encode::{Encoded, Naming, Recipe, VariableMap};
use tilesat_formats::{Instance, Source};

use super::{ClauseDigest, GENERATOR};

const VERSION: u32 = 1;

/// Far below the line limit of any solver or checker.
const PIECE_BYTES: usize = 200;

/// Which formula of a puzzle is meant, in a form that outlasts the encoder.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encoding {
    /// The encoding's name.
    pub name: String,
    /// Its version, which rises whenever its clauses change.
    pub version: u32,
    /// The [`Recipe`] as JSON.
    pub parameters: Box<RawValue>,
}

impl Encoding {
    /// The stored form of `recipe`.
    pub fn of(recipe: &Recipe) -> Self {
        let tilesat_encode::Encoding { name, version, .. } = recipe.encoding();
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
        recipe
            .in_version(self.version)
            .filter(|recipe| recipe.encoding().name == self.name)
    }
}

/// What a DIMACS file says about itself.
#[derive(Clone, Debug)]
pub struct Header {
    /// The question, with its playable words written out.
    pub instance: Instance,
    /// The [hash](super::word_list_hash) of the list that those words came from.
    pub word_list_sha256: Option<String>,
    /// How the clauses were made.
    pub encoding: Encoding,
    /// Whether UNSAT means `no`.
    pub complete: bool,
    /// How a model gives a solution. `None` for a formula that can only refute.
    pub map: Option<VariableMap>,
    /// Whether native search shaped the formula.
    pub lookahead: bool,
    /// The names of its variables, if it is faithful.
    pub naming: Option<Naming>,
    /// Its soft clauses, if it is MaxSAT.
    pub soft: Option<Vec<Soft>>,
}

impl Header {
    /// The header of the formula that `recipe` gave for a self-contained `instance`.
    pub fn new(
        instance: Instance,
        word_list_sha256: Option<String>,
        recipe: &Recipe,
        encoded: Encoded,
    ) -> Self {
        Self {
            instance,
            word_list_sha256,
            encoding: Encoding::of(recipe),
            complete: encoded.complete,
            map: encoded.map,
            lookahead: recipe.encoding().looks_ahead,
            naming: encoded.naming,
            soft: encoded.soft,
        }
    }

    /// Writes the comment lines.
    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "c tilesat_format: {VERSION}")?;
        writeln!(output, "c generator: {GENERATOR}")?;
        writeln!(output, "c encoding: {}", self.encoding.name)?;
        writeln!(output, "c encoding_version: {}", self.encoding.version)?;
        writeln!(output, "c complete: {}", self.complete_word())?;
        self.lookahead
            .then(|| writeln!(output, "c lookahead: yes"))
            .transpose()?;
        self.word_list_sha256
            .iter()
            .try_for_each(|hash| writeln!(output, "c word_list_sha256: {hash}"))?;
        write_json(output, "parameters", self.encoding.parameters.get())?;
        write_json(output, "instance", &self.instance.to_json())?;
        write_json(output, "map", &serde_json::to_string(&self.map)?)?;
        let Some(Naming {
            variables, never, ..
        }) = &self.naming
        else {
            return Ok(());
        };
        writeln!(output, "c never: {}", never.variable())?;
        variables.iter().try_for_each(|(variable, name)| {
            writeln!(output, "c var {} {name}", variable.variable())
        })
    }

    /// Writes a whole DIMACS or WCNF file, whose clauses `fill` gives again.
    pub fn write_with<E: From<io::Error>>(
        &self,
        mut output: &mut dyn Write,
        clauses: &ClauseDigest,
        fill: impl FnOnce(&mut dyn Sink) -> Result<(), E>,
    ) -> Result<(), E> {
        self.write_sealed(output, clauses, &[])?;
        let mut writer = match self.soft {
            None => Writer::new(&mut output, clauses.size()),
            Some(_) => {
                writeln!(output, "c variables: {}", clauses.size().variables)?;
                Writer::of_hard_clauses(&mut output, clauses.size())
            }
        };

        if let Some(naming) = &self.naming {
            if self.soft.is_none() {
                writer.declare_projected_counting();
            }
            writer.show(shown_variables(naming));
        }

        // A failed write halts the encoder, and is the better explanation.
        let filled = fill(&mut writer);
        if filled.is_ok() || writer.has_failed() {
            writer.finish()?;
            write_soft(&mut output, self.soft.as_deref().unwrap_or_default())?;
        }
        filled
    }

    /// Writes the comment lines, and hashes by which an edit of them, of the clauses or of the `cubes` will show.
    pub fn write_sealed(
        &self,
        output: &mut dyn Write,
        clauses: &ClauseDigest,
        cubes: &[Vec<Lit>],
    ) -> io::Result<()> {
        self.write(output)?;
        let clauses = clauses.sha256();
        let question = question_hash(
            [
                &clauses,
                self.complete_word(),
                &harmless(&self.instance.to_json()),
            ],
            cubes,
            &self.soft,
        );
        writeln!(
            output,
            "c clauses_sha256: {clauses}\nc question_sha256: {question}"
        )
    }

    fn complete_word(&self) -> &'static str {
        if self.complete { "yes" } else { "no" }
    }

    pub(crate) fn parse(fields: &Fields, document: &Document) -> Result<Self, ParseError> {
        let version: u32 = fields.json("tilesat_format")?;
        if version != VERSION {
            return Err(fields.error(
                "tilesat_format",
                format!("version {version} needs a newer tilesat"),
            ));
        }
        let complete = match fields.text("complete")? {
            "yes" => true,
            "no" => false,
            other => {
                return Err(
                    fields.error("complete", format!("expected yes or no, found {other:?}"))
                );
            }
        };
        let instance = Instance::read_stored(&Source::new("its JSON", fields.text("instance")?));
        Ok(Self {
            instance: instance.map_err(|error| fields.error("instance", error.to_string()))?,
            word_list_sha256: fields.text("word_list_sha256").ok().map(String::from),
            encoding: Encoding {
                name: fields.text("encoding")?.into(),
                version: fields.json("encoding_version")?,
                parameters: fields.json("parameters")?,
            },
            complete,
            map: fields.json("map")?,
            lookahead: fields.text("lookahead").is_ok_and(|text| text == "yes"),
            naming: fields
                .json("never")
                .ok()
                .map(|never| read_naming(document, never)),
            soft: document.soft.clone(),
        })
    }
}

/// Some counters take an empty projection for none, and count on every variable. A constant stands in for it.
fn shown_variables(naming: &Naming) -> &[Lit] {
    if naming.projection.is_empty() {
        std::slice::from_ref(&naming.never)
    } else {
        &naming.projection
    }
}

fn read_naming(document: &Document, never: Lit) -> Naming {
    let named = document.comments.iter().filter_map(|(_, comment)| {
        let (number, name) = comment.strip_prefix("var ")?.split_once(' ')?;
        Some((Lit::from_dimacs(number.parse().ok()?)?, name.to_owned()))
    });
    Naming {
        variables: named.collect(),
        projection: document.projection.clone(),
        never,
    }
}

/// What the hashes of [`Header::write_sealed`] say.
#[derive(Clone, Debug)]
pub(crate) struct Seal {
    pub clauses_sha256: String,
    /// Whether the header, the cubes and the soft clauses are those that were written with these clauses.
    pub question_is_intact: bool,
}

impl Seal {
    pub fn parse(fields: &Fields, Document { cubes, soft, .. }: &Document) -> Option<Self> {
        let [clauses, question, complete, instance] =
            ["clauses_sha256", "question_sha256", "complete", "instance"]
                .map(|key| fields.text(key).ok());
        let question_is_intact = question_hash(
            [clauses?, complete?, instance?],
            cubes.as_deref().unwrap_or_default(),
            soft,
        ) == question?;
        Some(Self {
            clauses_sha256: clauses?.into(),
            question_is_intact,
        })
    }
}

/// Hashes the values as the file has them, since a later version may write the same instance in another way.
fn question_hash(values: [&str; 3], cubes: &[Vec<Lit>], soft: &Option<Vec<Soft>>) -> String {
    let mut hash = values.iter().fold(Sha256::new(), |hash, value| {
        hash.chain_update(value).chain_update("\n")
    });
    cubes
        .iter()
        .for_each(|cube| _ = write_literals(&mut hash, cube.iter().copied()));
    _ = write_soft(&mut hash, soft.as_deref().unwrap_or_default());
    format!("{:x}", hash.finalize())
}

fn write_json(output: &mut dyn Write, key: &str, json: &str) -> io::Result<()> {
    harmless(json)
        .as_bytes()
        .chunks(PIECE_BYTES)
        .try_for_each(|piece| {
            write!(output, "c {key}: ")?;
            output.write_all(piece)?;
            writeln!(output)
        })
}

/// The same compact JSON in printable ASCII with no space, which could be lost at the end of a piece, and no `--`,
/// which CaDiCaL would obey as an option. All of these occur only inside strings, where they can be escaped.
fn harmless(json: &str) -> String {
    let mut result = String::with_capacity(json.len());
    for character in json.chars() {
        if character.is_ascii_graphic() && !(character == '-' && result.ends_with('-')) {
            result.push(character);
        } else {
            character
                .encode_utf16(&mut [0; 2])
                .iter()
                .for_each(|unit| _ = write!(result, "\\u{unit:04x}"));
        }
    }
    result
}

/// For each key, its first line and its whole value.
pub(crate) struct Fields<'a>(BTreeMap<&'a str, (u64, String)>);

impl<'a> Fields<'a> {
    pub fn new(comments: &'a [(u64, String)]) -> Self {
        let mut fields = BTreeMap::new();
        for (line, comment) in comments {
            if let Some((key, piece)) = comment.split_once(':') {
                fields
                    .entry(key)
                    .or_insert((*line, String::new()))
                    .1
                    .push_str(piece.trim_start());
            }
        }
        Self(fields)
    }

    fn text(&self, key: &str) -> Result<&str, ParseError> {
        let problem = || {
            format!(
                "the header has no \"c {key}:\" line, so this is not a file as tilesat wrote it"
            )
        };
        let field = self.0.get(key).ok_or_else(|| ParseError::Malformed {
            line: 1,
            problem: problem(),
        })?;
        Ok(&field.1)
    }

    pub fn json<T: DeserializeOwned>(&self, key: &str) -> Result<T, ParseError> {
        serde_json::from_str(self.text(key)?).map_err(|error| self.error(key, error.to_string()))
    }

    fn error(&self, key: &str, problem: String) -> ParseError {
        ParseError::Malformed {
            line: self.0.get(key).map_or(1, |field| field.0),
            problem: format!("{key}: {problem}"),
        }
    }
}
