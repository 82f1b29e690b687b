//! The two hashes by which an edit of a file shows. They catch accidents, not forgery.
//!
//! One is of the clauses. The other is of that hash and all else that decides what UNSAT means.

use std::io;

use sha2::{Digest, Sha256};
use tilesat_cnf::dimacs::{Block, Document, write_literals, write_soft};
use tilesat_cnf::{Lit, Soft};

use super::comments::CommentFields;

/// What `question_sha256` is the hash of. The texts are as the file has them, since a later version
/// may write the same instance in another way.
pub(super) struct SealedQuestion<'a> {
    pub clauses_sha256: &'a str,
    pub complete: &'a str,
    pub instance: &'a str,
    pub cubes: &'a [Vec<Lit>],
    pub soft: &'a [Soft],
    pub blocks: &'a [Block],
}

impl SealedQuestion<'_> {
    /// The hash, in hexadecimal.
    pub fn sha256(&self) -> String {
        let mut hash = Sha256::new();
        self.write(&mut hash).expect("a hash takes any bytes");
        format!("{:x}", hash.finalize())
    }

    fn write(&self, hash: &mut Sha256) -> io::Result<()> {
        for text in [self.clauses_sha256, self.complete, self.instance] {
            hash.update(text);
            hash.update("\n");
        }
        for cube in self.cubes {
            write_literals(hash, cube.iter().copied())?;
        }
        for block in self.blocks {
            hash.update(block.mark());
            write_literals(hash, block.variables.iter().copied())?;
        }

        write_soft(hash, self.soft)
    }
}

/// What a file's hashes say.
#[derive(Clone, Debug)]
pub(super) struct Seal {
    pub clauses_sha256: String,
    /// Whether the header, the cubes, the soft clauses and the quantifiers are those that were
    /// written with these clauses.
    pub question_is_intact: bool,
}

impl Seal {
    /// The seal of `document`, whose comments are `fields`, if it has one.
    pub fn parse(fields: &CommentFields, document: &Document) -> Option<Self> {
        let question = SealedQuestion {
            clauses_sha256: fields.get("clauses_sha256")?,
            complete: fields.get("complete")?,
            instance: fields.get("instance")?,
            cubes: document.cubes.as_deref().unwrap_or_default(),
            soft: document.soft.as_deref().unwrap_or_default(),
            blocks: &document.blocks,
        };

        Some(Self {
            clauses_sha256: question.clauses_sha256.into(),
            question_is_intact: question.sha256() == fields.get("question_sha256")?,
        })
    }
}
