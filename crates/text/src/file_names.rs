//! What a name says of itself: the format that its suffix stands for, and whether it is a file's at all.
//! Nothing here looks at a disk.

use std::path::Path;

/// The suffixes that people take for a promise about a file's content. A row is one format, and its first
/// suffix is the usual one.
const FORMATS: &[&[&str]] = &[
    &["txt"],
    &["json", "jsonl"],
    &["csv"],
    &["tsv"],
    &["xml", "pbn", "xpbn"],
    &["non", "nonpack"],
    &["g"],
    &["nin"],
    &["mk"],
    &["cwd"],
    &["cnf", "dimacs"],
    &["pl", "pro"],
    &["lisp", "scm", "lsp", "rkt", "sexp"],
    &["dot", "gv"],
    &["gml"],
    &["graphml"],
    &["book"],
    &["svg"],
    &["pdf"],
    &["eps", "ps"],
    &["png"],
    &["jpg", "jpeg"],
    &["gif"],
    &["bmp"],
    &["webp"],
    &["tif", "tiff"],
    &["pbm", "pgm", "ppm"],
    &["html", "htm"],
    &["tex"],
    &["yaml", "yml"],
    &["docx", "doc", "odt", "rtf"],
    &["xlsx", "xls", "ods"],
    &["parquet"],
    &["zip", "gz", "xz", "zst"],
];

/// The usual suffix of the format that the suffix of `name` stands for, if it stands for one.
pub fn format_of_name(name: &str) -> Option<&'static str> {
    let suffix = Path::new(name).extension()?;
    let is_named = |row: &&&[&str]| row.iter().any(|known| suffix.eq_ignore_ascii_case(known));
    FORMATS.iter().find(is_named).map(|row| row[0])
}

/// Whether `text` lacks what parts the items and rows of a typed puzzle.
fn is_one_piece(text: &str) -> bool {
    const LONGEST_PATH: usize = 4096;
    text.len() < LONGEST_PATH && !text.contains(['\n', '[', '{']) && !text.contains(" / ")
}

/// Whether `text` is nothing but one web address.
pub fn is_link(text: &str) -> bool {
    let text = text.trim();
    (text.starts_with("http://") || text.starts_with("https://"))
        && is_one_piece(text)
        && !text.contains(char::is_whitespace)
        && text.matches("://").count() == 1
}

/// Whether `text`, which stands where a puzzle could, was meant as the name of a file. This is the only
/// place where that is guessed. `is_no_puzzle` is asked only if the answer depends on it.
pub fn means_a_file(text: &str, is_no_puzzle: impl FnOnce() -> bool) -> bool {
    !is_link(text) && (is_file_name(text) || looks_like_a_path(text) && is_no_puzzle())
}

/// Whether `text` is a file's name, even if it could be read as a puzzle: the letters of `cat.png` could
/// pass for a picture's colours.
fn is_file_name(text: &str) -> bool {
    let has_long_suffix = || text.rsplit_once('.').is_some_and(|(_, suffix)| suffix.len() > 2);
    is_one_piece(text)
        && !text.contains([',', ';'])
        && has_long_suffix()
        && format_of_name(text).is_some()
}

/// Whether `text`, which is no puzzle, was probably meant as a path and not as a puzzle with a mistake.
fn looks_like_a_path(text: &str) -> bool {
    // Drawn boards hold dots and slashes too, but only these letters.
    let is_worded = |part: &str| {
        part.chars().any(|it| it.is_alphabetic() && !"oxwbry".contains(it.to_ascii_lowercase()))
    };
    let is_name =
        |part: &str| part.chars().filter(|it| it.is_alphabetic()).count() > 1 && is_worded(part);
    let has_suffix = || {
        text.rsplit_once('.').is_some_and(|(stem, suffix)| {
            !stem.ends_with('.') && is_name(suffix) && suffix.chars().all(char::is_alphanumeric)
        })
    };
    // A slash also parts typed rows, whose cells have spaces or commas between them.
    let has_folder = || {
        let is_anchored = text.starts_with(['/', '~'])
            || text.trim_start_matches('.').starts_with('/')
            || text.ends_with('/')
            || text.contains('\\');
        (is_anchored || text.contains('/') && !text.contains([' ', '\t', ',', ';']))
            && text.split(['/', '\\']).any(is_name)
    };
    let has_known_suffix = || format_of_name(text).is_some() && !text.contains([',', ';']);
    is_one_piece(text) && (has_known_suffix() || has_suffix() || has_folder())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_told_from_typed_puzzles_with_a_mistake() {
        for path in [
            "boards.txt",
            "hook.g",
            "cat.pgn",
            "data/boards",
            "my puzzles/",
            "../week 3/boards",
            "C:\\My Files\\one",
            "my roads (2).csv",
        ] {
            assert!(looks_like_a_path(path), "{path}");
        }
        for typed in [
            "width 2/height 1/rows/2/columns/1",
            "1 2/three/0",
            "A,B/C,D,x",
            "Leeds York / York Hull far",
            "1..ten",
            "OO./O.O/.OO",
            "[[1]] [[one.two]]",
        ] {
            assert!(!looks_like_a_path(typed), "{typed}");
        }
    }

    #[test]
    fn only_a_known_suffix_outweighs_a_reading_as_a_puzzle() {
        assert!(is_file_name("cat.PNG") && is_file_name("old roads/main roads.csv"));
        assert!(!is_file_name("g.g/..g") && !is_file_name("index.html,about.html"));
    }
}
