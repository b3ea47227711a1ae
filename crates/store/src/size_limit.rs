//! The process's limit on the size of a file (`ulimit -f`). Writing past it would end the process with a
//! signal, so it is made an error like a full disk.

use std::fs::File;
use std::io::{self, Write};

#[cfg(all(unix, not(portable)))]
fn largest_file() -> u64 {
    rustix::process::getrlimit(rustix::process::Resource::Fsize).current.unwrap_or(u64::MAX)
}

#[cfg(any(not(unix), portable))]
fn largest_file() -> u64 {
    u64::MAX
}

pub(crate) fn check_size_limit(bytes: u64) -> io::Result<()> {
    if bytes > largest_file() { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
}

/// A file that is added to at its end, and refuses what would pass the limit.
#[derive(Debug)]
pub struct BoundedFile {
    file: File,
    /// The bytes that it may still take.
    room: u64,
}

impl BoundedFile {
    /// Takes over `file`. The limit does not hold for a device or a pipe.
    pub fn new(file: File) -> io::Result<Self> {
        let found = file.metadata()?;
        let room =
            if found.is_file() { largest_file().saturating_sub(found.len()) } else { u64::MAX };
        Ok(Self { file, room })
    }

    /// The file itself.
    pub fn file(&self) -> &File {
        &self.file
    }
}

impl Write for BoundedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.file.write(bytes).inspect(|&written| self.room -= written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
