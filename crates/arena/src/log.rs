//! What an entry prints, within a bound.

use std::collections::VecDeque;

use unriddle_text::grouped;

/// The bytes that are kept from the start, and as many from the end.
const KEPT: usize = 2000;

#[derive(Default)]
pub(crate) struct Log {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    total: u64,
}

impl Log {
    pub fn add(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        let (early, late) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend(early);
        self.tail.extend(&late[late.len().saturating_sub(KEPT)..]);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT));
    }

    /// The text so far, after which it starts again.
    pub fn take(&mut self) -> String {
        let Self { mut head, tail, total } = std::mem::take(self);
        let lost = total - (head.len() + tail.len()) as u64;
        if lost > 0 {
            head.extend(format!("\n[{} bytes left out]\n", grouped(lost)).bytes());
        }
        head.extend(tail);
        String::from_utf8_lossy(&head).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_start_and_its_end() {
        let mut log = Log::default();
        for bytes in [&b"first"[..], &[b'.'; 100_000], b"last"] {
            log.add(bytes);
        }
        let text = log.take();
        assert!(
            text.starts_with("first")
                && text.ends_with("last")
                && text.contains("[96,009 bytes left out]")
        );
        assert_eq!(log.take(), "");
    }
}
