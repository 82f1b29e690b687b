//! Paths that stand for a file which is already open, such as `/dev/stdout` and `/proc/self/fd/3`.

use std::fs::{self, File};
use std::io;
use std::os::fd::{BorrowedFd, RawFd};
use std::path::Path;

use super::parent_of;

const MOST_LINKS: usize = 40;

/// The open file that `path` leads to, if it leads to one. To replace it would lose what `>>` was meant to keep.
pub(super) fn open(path: &Path) -> Option<io::Result<File>> {
    let follow = |link: &std::path::PathBuf| Some(parent_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow)
        .take(MOST_LINKS)
        .find_map(|link| {
            let folder = fs::canonicalize(parent_of(&link)).ok()?;
            let number: RawFd = link
                .file_name()?
                .to_str()?
                .parse()
                .ok()
                .filter(|_| link.exists())?;
            let is_listing = folder.starts_with("/proc") && folder.ends_with("fd");
            let is_ours = fs::canonicalize("/proc/self").is_ok_and(|ours| folder.starts_with(ours));
            if folder == Path::new("/dev/fd") || (is_listing && is_ours) {
                // SAFETY: the descriptor was open a moment ago, and is only duplicated. A duplicate shares its position,
                // so that the shell's next command writes after us.
                return Some(
                    unsafe { BorrowedFd::borrow_raw(number) }
                        .try_clone_to_owned()
                        .map(File::from),
                );
            }
            is_listing.then(|| File::options().append(true).open(&link))
        })
}
