//! The one way in which a user's file is written: beside it, and then by renaming. A reader, or a crash,
//! finds the old file or the whole new one.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use crate::BoundedFile;
use crate::size_limit::check_size_limit;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file on its way. What is written to it takes the place of the old content only at
/// [`commit`](Self::commit); until then it has no name, so even a killed process leaves nothing behind.
///
/// A device or a pipe cannot be replaced, and gets each byte as it comes.
#[derive(Debug)]
pub struct OutputFile {
    content: BoundedFile,
    /// The file to replace, unless the content goes straight to its place.
    target: Option<PathBuf>,
}

impl OutputFile {
    /// Fails now, and not after hours of work, if `path` cannot be written.
    pub fn create(path: &Path) -> io::Result<Self> {
        let target = replaceable(path);
        let file = match &target {
            Some(target) => {
                check_writable(target).and_then(|()| tempfile::tempfile_in(folder_of(target)))?
            }
            None => File::options().append(true).open(path)?,
        };
        Ok(Self { content: BoundedFile::new(file)?, target })
    }

    /// Puts what has been written in the place of the old file.
    pub fn commit(self) -> io::Result<()> {
        let (Some(target), mut content) = (self.target, self.content.file()) else { return Ok(()) };
        content.rewind()?;
        replace(&target, content)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.content.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.content.flush()
    }
}

/// As an [`OutputFile`] that gets `bytes` and is committed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some(target) = replaceable(path) else { return OutputFile::create(path)?.write_all(bytes) };
    check_size_limit(bytes.len() as u64)?;
    check_writable(&target)?;
    replace(&target, bytes)
}

/// Whether `path` is a device, a pipe, or the name of an open descriptor such as `/dev/stdout`.
pub fn is_written_in_place(path: &Path) -> bool {
    !path.is_dir() && replaceable(path).is_none()
}

/// The ordinary file that `path` names or would name, behind any links, which thus stay links.
fn replaceable(path: &Path) -> Option<PathBuf> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return None;
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        // Whoever holds the descriptor would go on writing to a file that has lost its name.
        let folder = folder_of(&path).canonicalize().unwrap_or_default();
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return None;
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Some(path),
        }
    }
    None
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Renaming would replace even a file that its owner has made read-only.
fn check_writable(target: &Path) -> io::Result<()> {
    match File::options().append(true).open(target) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

fn replace(target: &Path, mut content: impl Read) -> io::Result<()> {
    // Made as any new file is, so that it gets the user's usual permissions.
    let mut file = tempfile::Builder::new()
        .prefix(".unriddle-")
        .make_in(folder_of(target), |name| File::create_new(name))?;
    if let Ok(old) = target.metadata() {
        // Only root may give a file away, and only its run could lock the owner out.
        #[cfg(unix)]
        let _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
        file.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut content, file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(target).map(drop).map_err(|refusal| refusal.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_only_at_the_commit_and_nothing_is_left_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_atomically(&path, b"old and long").unwrap();
        OutputFile::create(&path).unwrap().write_all(b"abandoned").unwrap();
        let mut new = OutputFile::create(&path).unwrap();
        new.write_all(b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old and long");
        new.commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert!(OutputFile::create(&folder.path().join("missing/file")).is_err());
        assert!(OutputFile::create(folder.path()).is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_a_private_file_stays_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        write_atomically(&link, b"first").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
        write_atomically(&link, b"second").unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"second");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
