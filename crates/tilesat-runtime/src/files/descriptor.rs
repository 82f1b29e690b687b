//! Paths that stand for a file which is already open, such as `/dev/stdout` and `/proc/self/fd/3`.
//!
//! To replace such a file would lose what `>>` was meant to keep, so it is written where it stands.

use std::fs::{self, File};
use std::io;
use std::os::fd::{FromRawFd, RawFd};
use std::path::{Path, PathBuf};

use super::paths::parent_of;

/// Linux gives up on a longer chain of symbolic links.
const MOST_LINKS: usize = 40;
/// A duplicate must not take the place of a standard stream that is closed.
const FIRST_FREE_NUMBER: RawFd = 3;

/// An open file that a path stands for.
pub(super) enum Descriptor {
    /// This process has it open, under this number.
    Own(RawFd),
    /// Another process has, and lists it at this path.
    Foreign(PathBuf),
}

impl Descriptor {
    /// The descriptor that `path` leads to, perhaps through symbolic links.
    pub fn behind(path: &Path) -> Option<Self> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if let Some(descriptor) = Self::listed_at(&path) {
                return Some(descriptor);
            }
            let target = fs::read_link(&path).ok()?;
            path = parent_of(&path).join(target);
        }
        None
    }

    /// The descriptor whose entry in `/dev/fd` or `/proc/PID/fd` is `path` itself.
    fn listed_at(path: &Path) -> Option<Self> {
        let number: RawFd = path.file_name()?.to_str()?.parse().ok()?;
        let folder = fs::canonicalize(parent_of(path)).ok()?;
        if !path.exists() {
            return None;
        }

        if folder == Path::new("/dev/fd") {
            return Some(Self::Own(number));
        }
        if !folder.starts_with("/proc") || !folder.ends_with("fd") {
            return None;
        }
        if fs::canonicalize("/proc/self").is_ok_and(|own| folder.starts_with(own)) {
            Some(Self::Own(number))
        } else {
            Some(Self::Foreign(path.to_owned()))
        }
    }

    /// A file that writes after what is there already.
    pub fn open(self) -> io::Result<File> {
        match self {
            Self::Own(number) => duplicate(number),
            Self::Foreign(path) => File::options().append(true).open(path),
        }
    }
}

/// A new descriptor for whatever is open under `number`. It shares the position, which opening the
/// path again would not on Linux, so that the shell's next command writes after us.
///
/// Nothing here owns `number`, so nothing can promise that it stays open, as a `BorrowedFd` would
/// have to. The kernel looks it up once, just as it would look up the path, and reports an error if
/// it is closed.
fn duplicate(number: RawFd) -> io::Result<File> {
    // SAFETY: this command takes only integers, accepts any, and leaves the descriptor that it
    // copies as it is.
    let copy = unsafe { libc::fcntl(number, libc::F_DUPFD_CLOEXEC, FIRST_FREE_NUMBER) };
    if copy < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the kernel has just opened `copy` for this call, so the file is its only owner.
    Ok(unsafe { File::from_raw_fd(copy) })
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    use super::*;

    #[test]
    fn a_duplicate_shares_the_position_and_leaves_the_original_open() {
        let mut original = tempfile::NamedTempFile::new().unwrap();
        original.write_all(b"one ").unwrap();

        let path = PathBuf::from(format!("/dev/fd/{}", original.as_raw_fd()));
        let mut copy = Descriptor::behind(&path).unwrap().open().unwrap();
        copy.write_all(b"two ").unwrap();
        drop(copy);

        original.write_all(b"three").unwrap();
        assert_eq!(
            fs::read_to_string(original.path()).unwrap(),
            "one two three"
        );
    }

    #[test]
    fn a_number_that_is_not_open_is_an_error() {
        let error = duplicate(RawFd::MAX).unwrap_err();
        assert_eq!(error.raw_os_error(), Some(libc::EBADF));
    }
}
