//! A file of a certificate whose size is not known beforehand. If it stays small it ends up plain,
//! so that anything can read it, and otherwise it is packed as it streams.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::files::Draft;

const LARGEST_PLAIN_BYTES: usize = 8 << 20;

/// A handle to such a file. Clones write to the same one, since a solver keeps its writer.
#[derive(Clone)]
pub struct LargeFile {
    name: String,
    /// `None` once it is closed.
    contents: Rc<RefCell<Option<Contents>>>,
}

struct Contents {
    /// All that has been written, until that is too much.
    held_back: Option<Vec<u8>>,
    packer: GzEncoder<Box<dyn Write>>,
}

impl LargeFile {
    pub(crate) fn create(draft: &dyn Draft, name: String) -> io::Result<Self> {
        let output = draft.create(&packed_name(&name))?;
        let contents = Contents {
            held_back: Some(Vec::new()),
            packer: GzEncoder::new(output, Compression::fast()),
        };

        Ok(Self {
            name,
            contents: Rc::new(RefCell::new(Some(contents))),
        })
    }

    /// Finishes the file. If it is small, it holds what `spell_out` makes of its bytes.
    pub(crate) fn keep<E: From<io::Error>>(
        self,
        draft: &dyn Draft,
        spell_out: impl FnOnce(Vec<u8>) -> Result<Vec<u8>, E>,
    ) -> Result<(), E> {
        let Contents { held_back, packer } = self.contents.take().ok_or_else(closed)?;
        packer.finish()?;

        if let Some(bytes) = held_back {
            draft.remove(&packed_name(&self.name))?;
            draft.create(&self.name)?.write_all(&spell_out(bytes)?)?;
        }
        Ok(())
    }

    pub(crate) fn discard(self, draft: &dyn Draft) -> io::Result<()> {
        drop(self.contents.take());
        draft.remove(&packed_name(&self.name))
    }
}

impl Write for LargeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut contents = self.contents.borrow_mut();
        let Contents { held_back, packer } = contents.as_mut().ok_or_else(closed)?;

        let Some(held) = held_back else {
            return packer.write(bytes);
        };
        held.extend_from_slice(bytes);
        if held.len() > LARGEST_PLAIN_BYTES {
            packer.write_all(held)?;
            *held_back = None;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn packed_name(name: &str) -> String {
    format!("{name}.gz")
}

fn closed() -> io::Error {
    io::Error::other("the file is closed")
}
