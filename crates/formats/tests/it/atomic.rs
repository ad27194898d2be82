//! Writing files whole or not at all.

use crate::support::*;
use indubi_formats::{Cause, write_atomically};
use std::{fs, io};

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    write_atomically(&path, |out| out.write_all(b"old")).unwrap();
    let full =
        |out: &mut dyn io::Write| out.write_all(&[0; 1 << 20]).and(Err::<(), _>(io::ErrorKind::StorageFull.into()));
    let error = write_atomically(&path, full).unwrap_err();
    assert!(matches!(error.cause(), Cause::Write(_)) && error.path() == path);
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"old".to_vec(), 1));
}

#[test]
fn an_error_of_the_input_keeps_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let error = write_atomically(folder.path().join("out"), |_| Ok(source("").pages()?)).unwrap_err();
    assert_starts(&error.to_string(), "in: cannot be decoded");
}

#[cfg(unix)]
#[test]
fn permissions_are_ordinary_and_links_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [plain, new, link] = ["plain", "new", "link"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    write_atomically(&new, |_| Ok(())).unwrap();
    assert_eq!(mode(&new), mode(&plain));

    fs::set_permissions(&plain, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&plain, &link).unwrap();
    write_atomically(&link, |out| out.write_all(b"new")).unwrap();
    assert_eq!((mode(&plain), fs::read(&plain).unwrap(), link.is_symlink()), (0o640, b"new".to_vec(), true));
}
