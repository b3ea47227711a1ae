//! Each format, as people write it and as they get it wrong.

use proptest::prelude::*;
use unriddle_nonogram::{Format, Puzzle, Solver, read};
use unriddle_search::Limits;

use crate::twin::{Clues, cases, noise};

/// An oblong puzzle with an empty row: `#.#`, `...`.
const NON: &str = "width 3\nheight 2\n\nrows\n1,1\n0\n\ncolumns\n1\n0\n1\n";
const JSON: &str = r#"{"rows": [[1, 1], []], "columns": [[1], [0], [1]]}"#;
const PROLOG: &str = "[[1,1],[]]\n[[1],[],[1]]";
/// `##`, `.#`.
const TOURNAMENT: &str = "$1\n1\n2\n2\n1\n";

fn lengths(puzzle: &Puzzle) -> [Vec<Vec<usize>>; 2] {
    let clue = |runs: &[unriddle_nonogram::Run]| runs.iter().map(|run| run.length()).collect();
    [puzzle.rows().map(clue).collect(), puzzle.columns().map(clue).collect()]
}

fn error(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().to_string()
}

fn titles_and_successes(text: &str) -> Vec<(String, bool)> {
    read(text, None).map(|entry| (entry.title.unwrap_or_default(), entry.puzzle.is_ok())).collect()
}

#[test]
fn every_way_of_writing_one_puzzle_reads_alike() {
    for text in [
        NON,
        JSON,
        PROLOG,
        &NON.replace('\n', "\r\n"),
        &NON.replace('\n', ",,\n").to_uppercase(),
        &NON.replace(',', "\u{a0}; "),
        &NON.replace("\n0\n", "\n\n"),
        &NON.replace("rows\n", "rows # across\n\n# a comment\n"),
        &format!("\u{feff}Rows of corn\n\n{}", NON.trim_end()),
        &format!("Colour wheel\n{NON}goal \"101000\"\nunknown 7\n"),
        "columns\n1\n\n1\nrows\n1 1\n\nheight 2\nwidth: 3",
        "width 3/height 2/rows/1,1/0/columns/1/0/1",
        "[\n{\n\"cols\": [[1],[],[1]],\n\"x\": {\"y\": [1, \"}\"]},\n\"rows\": [[1,1],[]]\n}\n]",
        "My puzzle\n{rows: [[1,1],[]], columns: [[1],[],[1]], width: 3}",
        "[[1,1],[]], [[1],[],[1]]",
        "[[[1,1],[]], [[1],[],[1]]]",
        "[\n [1,1],\n []\n]\n[\n [1], [], [1]\n]",
        "% a handout\nRows = [[1,1],[]],\nCols = [[1],[],[1]].",
        "columns([[1],[],[1]]).\nrows([[1,1],[]]).",
        "puzzle('Two eyes',\n  [[1,1],[]],\n  [[1],[],[1]]).",
        "?- nonogram([[1,1],[]], [[1],[],[1]], Grid).",
        "'((1 1) ()) '((1) () (1))",
        "colSums = [[1],[],[1]]\nrowSums = [[1,1],[]]",
        "cat_columns = [[1],[],[1]]\ncat_rows = [[1,1],[]]",
        "top = [[1],[],[1]]\nleft = [[1,1],[]]",
        "Collie\n[[1,1],[]]\n[[1],[],[1]]",
        "int cols[3][1] = {{1},{0},{1}};\nint rows[2][2] = {{1,1},{0}};",
        "{{1,1},{0}}\n{{1},{0},{1}}",
        r#"{"rows": 2, "column_data": [[1],[],[1]], "rowHints": [[1,1],[]], "colors": [[1]]}"#,
        "Column clues:\n1\n0\n1\n\nRow clues:\n1 1\n0\n",
        "rows 2\n1 1\n\n0\n\ncols 3\n1\n\n1\n",
        &format!("{NON}goal\n101\n000\n"),
        "3x2:1//1/1.1/",
        "// columns\n[[1],[],[1]]\n/* rows */\n[[1,1],[]]",
        "down = [[1],[],[1]]\nacross = [[1,1],[]]",
        "rows = 2\ncols = 3\ncol_clues = [[1],[],[1]]\nrow_clues = [[1,1],[]]",
        "(define cols '((1) () (1)))\n(define rows '((1 1) ()))",
        "Rows (2):\n[1, 1]\n[]\nColumns (left to right):\n[1]\n[0]\n[1]",
    ] {
        let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
        let expected = [vec![vec![1, 1], vec![]], vec![vec![1], vec![], vec![1]]];
        assert_eq!(lengths(&puzzle), expected, "{text}");
    }
}

#[test]
fn a_tournament_record_gives_its_columns_first() {
    let expected = [vec![vec![2], vec![1]], vec![vec![1], vec![2]]];
    for spacing in ["", "\n", "\n\n", "\n\n\n"] {
        assert_eq!(lengths(&format!("A set\n{TOURNAMENT}{spacing}").parse().unwrap()), expected);
    }
    let last_row_empty = lengths(&"$1\n1\n1\n2\n\n".parse().unwrap());
    assert_eq!(last_row_empty, [vec![vec![2], vec![]], vec![vec![1], vec![1]]]);
}

#[test]
fn credits_are_kept_and_decoded() {
    let text = format!("title \"Tom &amp; #1\"\nby \"Ann\"\nlicense CC-BY-3.0\n{NON}");
    let puzzle: Puzzle = text.parse().unwrap();
    let credits = puzzle.credits();
    assert_eq!((credits.title(), credits.author()), (Some("Tom & #1"), Some("Ann")));
    assert_eq!(credits.licence(), Some("CC-BY-3.0"));
    let text = JSON.replace('{', r#"{"title": "\"caf\u00e9\" \ud83d\ude00", "#);
    assert_eq!(text.parse::<Puzzle>().unwrap().credits().title(), Some("\"café\" 😀"));
}

#[test]
fn colours_may_be_declared_last_and_unused_ones_are_dropped() {
    let text = "width 1\nheight 1\nrows\n1R\ncolumns\n1r\ncolor g #00ff00\ncolor r #cc0001";
    let puzzle: Puzzle = text.parse().unwrap();
    assert!(matches!(puzzle.palette(), [ink] if (ink.symbol(), ink.rgb()) == ('r', [0xcc, 0, 1])));
}

#[test]
fn one_bad_puzzle_does_not_hide_the_next() {
    let spoilt = |text: &str| text.replacen("1,", "x,", 1);
    let pack = format!("title \"a\"\n{}====\ntitle \"b\"\n{NON}====\n", spoilt(NON));
    assert_eq!(titles_and_successes(&pack), [("a".into(), false), ("b".into(), true)]);
    let set = "$1\n1\nx\n$2\n1\n1\n";
    assert_eq!(titles_and_successes(set), [("$1".into(), false), ("$2".into(), true)]);
    for text in [
        format!("{}\n{JSON}", spoilt(JSON)),
        format!("{}\n{JSON}", &JSON[..20]),
        format!("{}\n{PROLOG}", spoilt(PROLOG)),
        format!("{}\n{PROLOG}", PROLOG.replacen("[]]", "[])", 1)),
    ] {
        assert_eq!(titles_and_successes(&text), [(String::new(), false), (String::new(), true)]);
    }
}

#[test]
fn errors_give_the_place_and_what_would_be_right() {
    for (text, expected) in [
        (&*NON.replace("1,1", "1,-1"), "line 5, column 3: found `-1`; expected a count of cells"),
        (&NON.replace("1,1", "1,1r"), "line 5, column 3: found `1r`; expected a count of cells, "),
        (&NON.replace("1,1\n", "1,1\n1\n"), "line 7, column 1: found 3 row clues; expected 2, "),
        (&NON.replace("1,1\n", ""), "line 4, column 1: found 1 row clue; expected 2, "),
        (&NON.replace("width 3", "width 4"), "line 8, column 1: found 3 column clues; expected 4"),
        (&NON.replace("width 3", "width 0"), "line 1, column 7: found 0 columns; expected at "),
        ("Rows:\n1\n\n1\nColumns:\n2", "line 3, column 1: found a blank line, which may be an "),
        ("height 2\nrows 1\n1\ncolumns 1\n1", "line 2, column 1: found `rows 1`; expected 2, "),
        ("2 3\n1 1\n2\n2\n1\n1", "line 1, column 1: found sizes that fit the clues only with the "),
        ("1 1\n2\n\n2\n1\n1", "line 1, column 1: found two blocks of clues with a blank line"),
        ("cols = [[1]]\ncolumns = [[1]]", "line 2, column 11: found two lists that are named for"),
        ("3x2:1//1/1.1", "line 1, column 5: found 4 clues in this game ID; expected 5"),
        (":\n1\n:\n1\n:\n1", "line 6, column 1: found a triddler"),
        (&NON.replace("rows\n", ""), "line 4, column 1: found `1,1`; expected `rows` or "),
        (&NON.repeat(2), "line 12, column 1: found `width 3`, whose key was given before"),
        ("$1\n\n\n", "line 1, column 1: found no clues in this record"),
        ("$1\n1\n2\n2\n\n", "line 1, column 1: found 3 clue lines; expected an even number"),
        (&JSON.replace("[0]", "[1.5]"), "line 1, column 42: found `1.5`; expected a count"),
        (&JSON.replace("[0]", "0"), "line 1, column 41: found `0`; expected a clue in brackets"),
        (r#"{"rows": [[1]]}"#, "line 1, column 1: found no `columns`; expected "),
        ("[[1],[1]]", "line 1, column 1: found one list; expected the rows and then the columns"),
        ("\n5 10\n2\n", "line 2, column 1: found `5 10`; expected a nonogram as a .non file, "),
        (" \n", "line 1, column 1: found no puzzle; expected a nonogram"),
    ] {
        assert!(error(text).starts_with(expected), "{text}\n{}", error(text));
    }
}

#[test]
fn the_stated_limits_are_named() {
    let many = "[1],".repeat(1001);
    for (text, limit) in [
        (NON.replace("width 3", "width 1001"), "limit of 1,000"),
        (NON.replace("1,1", &"1,".repeat(1001)), "limit of 1,000 counts"),
        (format!("$1\n{}", "1\n".repeat(2002)), "limit of 1,000 x 1,000"),
        (format!("{{rows: [{many}]}}"), "limit of 1,000 rows"),
        (format!("[[1]] [{many}]"), "limit of 1,000 columns"),
        (format!("{{x: {}", "[".repeat(300)), "limit of 256 deep"),
        (Clues::of(&noise(30, 30, 65, 100, 1)).non(), "limit of 64 colours"),
    ] {
        assert!(error(&text).contains(limit), "{}", error(&text));
    }
}

#[test]
fn a_format_is_told_from_its_name_or_suffix() {
    for &format in Format::ALL {
        assert_eq!(format.name().to_uppercase().parse(), Ok(format));
    }
    assert_eq!(Format::of_file_name("a.b/Cat.NonPack"), Some(Format::Non));
    assert_eq!(Format::of_file_name("set.txt"), None);
    let error = "png".parse::<Format>().unwrap_err();
    assert_eq!(
        error.message(),
        "found `png`; expected non, xml, g, nin, mk, cwd, csv, tournament, json, prolog or cnf"
    );
    assert!(read(JSON, Some(Format::Non)).single().is_err());
}

proptest! {
    #![proptest_config(cases(5000))]

    #[test]
    fn mutated_text_gives_puzzles_or_placed_errors(
        text in prop::sample::select(&[NON, JSON, PROLOG, TOURNAMENT, "color é #123\n", ""][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, piece()), 1..7),
    ) {
        let mut characters: Vec<char> = text.chars().collect();
        for (place, removed, piece) in edits {
            let start = place.index(characters.len() + 1);
            characters.splice(start..characters.len().min(start + removed), piece.chars());
        }
        let text: String = characters.into_iter().collect();
        for format in Format::ALL.iter().copied().map(Some).chain([None]) {
            for entry in read(&text, format) {
                match entry.puzzle {
                    Ok(it) => prop_assert!(Solver::new().check(&it, &Limits::new()).is_ok()),
                    Err(error) => prop_assert!(error.place().is_some(), "{error}"),
                }
            }
        }
    }
}

fn piece() -> impl Strategy<Value = String> {
    const PIECES: &str =
        "|\n|\r| |,|;|:|/|#|%|\"|'|\\|\\u|[|]|(|)|{|}|$2|====|0|1|2|99999999999|é|rows|color ";
    let known = prop::sample::select(PIECES.split('|').map(str::to_owned).collect::<Vec<_>>());
    prop_oneof![6 => known, 1 => any::<char>().prop_map(String::from)]
}
