//! Writing under a temporary name, then renaming.

use std::io::{self, Write};
use std::path::Path;

/// Replaces the file at `path` with `bytes`. A reader, or a crash, finds the old file or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link, and the file that it names is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = std::fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device can be written to, but must not be replaced.
        return std::fs::write(&path, bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Made as any new file is, so that it gets the user's usual permissions.
    let mut file = tempfile::Builder::new()
        .prefix(".unriddle-")
        .make_in(folder.unwrap_or(Path::new(".")), |name| std::fs::File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|refusal| refusal.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_and_nothing_is_left_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_atomically(&path, b"old and long").unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
        assert!(write_atomically(&folder.path().join("missing/file"), b"").is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
