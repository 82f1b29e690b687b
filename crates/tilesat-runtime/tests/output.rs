//! Nothing is lost or half written.

use std::error::Error;
use std::fs;
use std::path::Path;

use tilesat_runtime::files::{add_files, write_file};

type FillResult = Result<(), Box<dyn Error>>;

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    write_file(&path, |out| -> FillResult { Ok(out.write_all(b"old")?) }).unwrap();

    let failed = write_file(&path, |out| -> FillResult {
        out.write_all(&[b'x'; 1 << 20])?;
        Err("stopped".into())
    });

    assert_eq!(failed.unwrap_err().to_string(), "stopped");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(names(folder.path()), ["out"]);
}

#[test]
fn a_missing_folder_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = write_file(&folder.path().join("none/out"), |_| -> FillResult {
        Ok(())
    })
    .unwrap_err()
    .to_string();
    assert!(error.contains("none/out: there is no folder"), "{error}");
    assert!(!error.contains(".tilesat-"), "{error}");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let real = folder.path().join("real");
    let link = folder.path().join("link");
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();

    write_file(&link, |out| -> FillResult { Ok(out.write_all(b"new")?) }).unwrap();

    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), "new");
    assert_eq!(
        fs::metadata(&real).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn files_join_a_folder_together_and_replace_only_those_named() {
    let parent = tempfile::tempdir().unwrap();
    let path = parent.path().join("out");
    let paths = |names: &[&str]| names.iter().map(|name| path.join(name)).collect::<Vec<_>>();
    let add = |name: &str, old: &[&str]| {
        add_files(&path, &paths(old), |draft| -> FillResult {
            draft.create(name)?;
            Ok(())
        })
    };
    let add_and_fail = |name: &str, old: &[&str]| {
        add_files(&path, &paths(old), |draft| -> FillResult {
            draft.create(name)?;
            Err("stopped".into())
        })
    };

    assert!(add_and_fail("a", &[]).is_err());
    assert!(names(parent.path()).is_empty());

    add("a", &[]).unwrap();
    assert!(add_and_fail("b", &["a"]).is_err());
    assert_eq!(names(&path), ["a"]);

    add("b", &[]).unwrap();
    let error = add("b", &["a"]).unwrap_err().to_string();
    assert!(error.contains("already holds \"b\""), "{error}");

    add("c", &["a"]).unwrap();
    assert_eq!(names(&path), ["b", "c"]);
    assert_eq!(names(parent.path()), ["out"]);
}
