//! Bytes to text, in whichever encoding an editor or a spreadsheet saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::InputError;

/// The largest input that is read.
pub const MAX_INPUT_BYTES: u64 = 256 << 20;

/// The error for an input past [`MAX_INPUT_BYTES`].
pub fn too_large() -> InputError {
    InputError::new("the input is past the limit of 256 MB; split it into smaller files")
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and anything else as Windows-1252.
pub fn decode(bytes: Vec<u8>) -> Result<String, InputError> {
    if bytes.len() as u64 > MAX_INPUT_BYTES {
        return Err(too_large());
    }
    let marked =
        Encoding::for_bom(&bytes).or_else(|| unmarked_utf16(&bytes).map(|found| (found, 0)));
    let text = match marked {
        Some((encoding, mark)) if encoding != UTF_8 => {
            encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
        }
        _ => {
            let mut bytes = bytes;
            bytes.drain(..marked.map_or(0, |(_, mark)| mark));
            String::from_utf8(bytes).unwrap_or_else(|error| {
                WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
            })
        }
    };
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(InputError::binary());
    }
    Ok(text)
}

/// Puzzles are nearly all ASCII, so in UTF-16 most bytes on one side of each pair are zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = bytes[..bytes.len().min(256)].as_chunks::<2>();
    let mostly_zero = |side: usize| {
        let narrow = pairs.iter().filter(|pair| pair[side] == 0 && pair[1 - side] != 0);
        2 * narrow.count() > pairs.len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(side, _)| mostly_zero(side)).map(|it| it.1)
}
