//! A certificate that is written into memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::rc::Rc;

use crate::files::Draft;

/// The contents of each file, by its name. A solver keeps the writer of its proof, and so cannot be
/// lent one: clones share the files.
#[derive(Clone, Default)]
pub struct DraftInMemory {
    files: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
}

impl DraftInMemory {
    /// All that has been written.
    pub fn into_files(self) -> BTreeMap<String, Vec<u8>> {
        self.files.take()
    }
}

impl Draft for DraftInMemory {
    fn create(&self, name: &str) -> io::Result<Box<dyn Write>> {
        self.files.borrow_mut().insert(name.into(), Vec::new());
        Ok(Box::new(FileInMemory {
            draft: self.clone(),
            name: name.into(),
        }))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.files.borrow_mut().remove(name);
        Ok(())
    }
}

struct FileInMemory {
    draft: DraftInMemory,
    name: String,
}

impl Write for FileInMemory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut files = self.draft.files.borrow_mut();
        let contents = files.get_mut(&self.name).ok_or(io::ErrorKind::NotFound)?;
        contents.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
