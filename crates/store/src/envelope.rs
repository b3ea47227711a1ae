//! The header of every stored file. Numbers are little-endian.
//!
//! ```text
//! bytes  0..8   "unriddle"
//!        8..16  the kind of content, padded with spaces
//!       16..20  the version of that kind's format
//!       20..28  the XXH3 64-bit hash of the content
//!       28..    the content
//! ```

use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

const MAGIC: [u8; 8] = *b"unriddle";
pub(crate) const HEADER_BYTES: usize = 28;

/// A kind of stored file, at the newest version that this build writes.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Its name in the header.
    pub kind: [u8; 8],
    /// Its version, from 1.
    pub version: u32,
}

/// Why stored bytes cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// It is some other file.
    WrongKind,
    /// A later release wrote it, in this version.
    TooNew(u32),
    /// It has been cut short or changed.
    Corrupt,
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongKind => formatter.write_str("it is another kind of file"),
            Self::TooNew(version) => {
                write!(formatter, "its format version, {version}, needs a newer unriddle")
            }
            Self::Corrupt => formatter.write_str("it has been cut short or changed"),
        }
    }
}

impl std::error::Error for Damage {}

impl Format {
    /// The whole file for `content`.
    pub fn seal(self, content: &[u8]) -> Vec<u8> {
        [&self.header(xxh3_64(content)), content].concat()
    }

    /// The version and the content of a file of this kind.
    pub fn open(self, file: &[u8]) -> Result<(u32, &[u8]), Damage> {
        let (version, hash, content) = self.split(file)?;
        if hash == xxh3_64(content) { Ok((version, content)) } else { Err(Damage::Corrupt) }
    }

    pub(crate) fn header(self, hash: u64) -> Vec<u8> {
        [&MAGIC[..], &self.kind, &self.version.to_le_bytes(), &hash.to_le_bytes()].concat()
    }

    /// The version, the hash that the content should have, and the content.
    pub(crate) fn split(self, file: &[u8]) -> Result<(u32, u64, &[u8]), Damage> {
        let rest = file.strip_prefix(&MAGIC).and_then(|rest| rest.strip_prefix(&self.kind));
        let (version, rest) =
            rest.ok_or(Damage::WrongKind)?.split_first_chunk().ok_or(Damage::Corrupt)?;
        let (hash, content) = rest.split_first_chunk().ok_or(Damage::Corrupt)?;
        match u32::from_le_bytes(*version) {
            0 => Err(Damage::Corrupt),
            version if version > self.version => Err(Damage::TooNew(version)),
            version => Ok((version, u64::from_le_bytes(*hash), content)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTES: Format = Format { kind: *b"notes   ", version: 1 };

    #[test]
    fn sealed_content_opens_in_the_same_and_later_versions() {
        let file = NOTES.seal(b"text");
        assert_eq!(Format { version: 2, ..NOTES }.open(&file), Ok((1, &b"text"[..])));
        assert_eq!(NOTES.open(&Format { version: 2, ..NOTES }.seal(b"")), Err(Damage::TooNew(2)));
        assert_eq!(Format { kind: *b"other   ", ..NOTES }.open(&file), Err(Damage::WrongKind));
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_noticed() {
        let file = NOTES.seal(b"some text");
        for position in 0..file.len() {
            assert!(NOTES.open(&file[..position]).is_err());
            for bit in 0..8 {
                let mut changed = file.clone();
                changed[position] ^= 1 << bit;
                assert!(NOTES.open(&changed).is_err());
            }
        }
    }
}
