//! Whole inputs, up to the limit on their size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use unriddle_text::{InputError, MAX_INPUT_BYTES, too_large};

/// The content of a file. One that is too large is refused before it is read.
pub fn read_file(path: &Path) -> Result<Vec<u8>, InputError> {
    let file = File::open(path).map_err(|error| InputError::unreadable(&error))?;
    read_all(&file, file.metadata().map_or(0, |found| found.len()))
}

/// All of a file that is to be written again, or `None` if there is none yet.
pub(crate) fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, InputError> {
    if path == "-" || path.exists() && !path.is_file() {
        return Err(InputError::new("this is not a plain file"));
    }
    path.exists().then(|| read_file(path)).transpose()
}

/// All of a stream, which has about `length` bytes.
pub fn read_all(stream: impl Read, length: u64) -> Result<Vec<u8>, InputError> {
    if length > MAX_INPUT_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let room = bytes.try_reserve_exact(length as usize);
    room.map_err(|_| InputError::new("there is not enough memory to read this"))?;
    let read = stream.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|error| InputError::unreadable(&error))?;
    if bytes.len() as u64 > MAX_INPUT_BYTES { Err(too_large()) } else { Ok(bytes) }
}
