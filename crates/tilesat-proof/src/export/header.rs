//! The comments that make a DIMACS file say what it means.

use std::io::{self, Write};

use tilesat_cnf::dimacs::{Block, Document, ParseError, Writer, write_soft};
use tilesat_cnf::{Lit, Sink, Size, Soft};
use tilesat_encode::{Encoded, Naming, Recipe, VariableMap};
use tilesat_formats::{Instance, Source};

use super::comments::{CommentFields, escape_for_comment, write_json};
use super::digest::ClauseDigest;
use super::encoding::{GENERATOR, StoredEncoding};
use super::seal::SealedQuestion;

const VERSION: u32 = 1;

/// What a DIMACS file says about itself.
#[derive(Clone, Debug)]
pub struct Header {
    /// The question, with its playable words written out.
    pub instance: Instance,
    /// The [hash](super::word_list_hash) of the list that those words came from.
    pub word_list_sha256: Option<String>,
    /// How the clauses were made.
    pub encoding: StoredEncoding,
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
    /// Its universal variables, if it is a QBF.
    pub universal: Option<Vec<Lit>>,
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
            encoding: StoredEncoding::of(recipe),
            complete: encoded.complete,
            map: encoded.map,
            lookahead: recipe.encoding().looks_ahead,
            naming: encoded.naming,
            soft: encoded.soft,
            universal: encoded.universal,
        }
    }

    /// Writes the comment lines.
    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "c tilesat_format: {VERSION}")?;
        writeln!(output, "c generator: {GENERATOR}")?;
        writeln!(output, "c encoding: {}", self.encoding.name)?;
        writeln!(output, "c encoding_version: {}", self.encoding.version)?;
        writeln!(output, "c complete: {}", self.complete_word())?;
        if self.lookahead {
            writeln!(output, "c lookahead: yes")?;
        }
        if let Some(hash) = &self.word_list_sha256 {
            writeln!(output, "c word_list_sha256: {hash}")?;
        }

        write_json(output, "parameters", self.encoding.parameters.get())?;
        write_json(output, "instance", &self.instance.to_json())?;
        write_json(output, "map", &serde_json::to_string(&self.map)?)?;

        if let Some(naming) = &self.naming {
            writeln!(output, "c never: {}", naming.never.variable())?;
            for (lit, name) in &naming.variables {
                writeln!(output, "c var {} {name}", lit.variable())?;
            }
        }
        Ok(())
    }

    /// Writes a whole DIMACS, WCNF or QDIMACS file, whose clauses `fill` gives again.
    pub fn write_with<E: From<io::Error>>(
        &self,
        mut output: &mut dyn Write,
        clauses: &ClauseDigest,
        fill: impl FnOnce(&mut dyn Sink) -> Result<(), E>,
    ) -> Result<(), E> {
        self.write_sealed(output, clauses, &[])?;
        let size = clauses.size();
        let mut writer = if self.soft.is_some() {
            writeln!(output, "c variables: {}", size.variables)?;
            Writer::of_hard_clauses(&mut output, size)
        } else {
            Writer::new(&mut output, size)
        };

        writer.quantify(&self.blocks(size));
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

    /// Writes the comment lines, and hashes by which an edit of them, of the clauses or of the
    /// `cubes` will show.
    pub fn write_sealed(
        &self,
        output: &mut dyn Write,
        clauses: &ClauseDigest,
        cubes: &[Vec<Lit>],
    ) -> io::Result<()> {
        self.write(output)?;
        let question = SealedQuestion {
            clauses_sha256: &clauses.sha256(),
            complete: self.complete_word(),
            instance: &escape_for_comment(&self.instance.to_json()),
            cubes,
            soft: self.soft.as_deref().unwrap_or_default(),
            blocks: &self.blocks(clauses.size()),
        };
        writeln!(output, "c clauses_sha256: {}", question.clauses_sha256)?;
        writeln!(output, "c question_sha256: {}", question.sha256())
    }

    /// The prefix of a formula of this size. There is none unless it is a QBF.
    fn blocks(&self, size: Size) -> Vec<Block> {
        match &self.universal {
            Some(universal) => Block::in_order(size.variables, universal),
            None => Vec::new(),
        }
    }

    fn complete_word(&self) -> &'static str {
        if self.complete { "yes" } else { "no" }
    }

    /// Reads the header of `document`, whose comments are `fields`.
    pub(super) fn parse(fields: &CommentFields, document: &Document) -> Result<Self, ParseError> {
        let version: u32 = fields.json("tilesat_format")?;
        if version != VERSION {
            let problem = format!("version {version} needs a newer tilesat");
            return Err(fields.error("tilesat_format", problem));
        }

        let complete = match fields.text("complete")? {
            "yes" => true,
            "no" => false,
            other => {
                let problem = format!("expected yes or no, found {other:?}");
                return Err(fields.error("complete", problem));
            }
        };
        let source = Source::new("its JSON", fields.text("instance")?);
        let instance =
            Instance::read_stored(&source).map_err(|error| fields.error("instance", error))?;
        let encoding = StoredEncoding {
            name: fields.text("encoding")?.into(),
            version: fields.json("encoding_version")?,
            parameters: fields.json("parameters")?,
        };
        let never = fields.json("never").ok();
        let universal_blocks = document.blocks.iter().filter(|block| block.is_universal);
        let universal = universal_blocks
            .flat_map(|block| block.variables.clone())
            .collect();

        Ok(Self {
            instance,
            word_list_sha256: fields.get("word_list_sha256").map(String::from),
            encoding,
            complete,
            map: fields.json("map")?,
            lookahead: fields.get("lookahead") == Some("yes"),
            naming: never.map(|never| read_naming(document, never)),
            soft: document.soft.clone(),
            universal: (!document.blocks.is_empty()).then_some(universal),
        })
    }
}

/// Some counters take an empty projection for none, and count on every variable. A constant stands
/// in for it.
fn shown_variables(naming: &Naming) -> &[Lit] {
    if naming.projection.is_empty() {
        std::slice::from_ref(&naming.never)
    } else {
        &naming.projection
    }
}

fn read_naming(document: &Document, never: Lit) -> Naming {
    let comments = document.comments.iter();
    let variables = comments.filter_map(|(_, comment)| read_named_variable(comment));
    Naming {
        variables: variables.collect(),
        projection: document.projection.clone(),
        never,
    }
}

/// Reads a comment of the form `var NUMBER NAME`.
fn read_named_variable(comment: &str) -> Option<(Lit, String)> {
    let (number, name) = comment.strip_prefix("var ")?.split_once(' ')?;
    let variable = Lit::from_dimacs(number.parse().ok()?)?;
    Some((variable, name.to_owned()))
}
