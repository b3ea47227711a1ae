//! Entries as students write them and hand them in.

use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use crate::harness::{Desk, Ran, assert_has};
use crate::tournament::{PYTHON, SCHEME, class, standings};

const ENTRIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/entries");
const RACKET: &str = include_str!("../entries/racket.rkt");

#[test]
fn a_class_in_every_language_and_form_is_ranked_with_nobody_out() {
    let line = format!("connect4 tournament builtin:easy '{ENTRIES}' --gauntlet --trials 2 --json");
    let table = standings(&Desk::new().run(&line));
    let games = |row: &serde_json::Value| if row["name"] == "builtin:easy" { 30 } else { 2 };
    assert!(table.iter().all(|it| it["fault"].is_null() && it["games"] == games(it)), "{table:?}");
    let mut names: Vec<&str> = table.iter().map(|it| it["name"].as_str().unwrap()).collect();
    names.sort();
    assert_eq!(
        names.join(" "),
        "beginner builtin:easy course last-function lists mit mit-names mutable-pairs no-language notebook \
         prefixed project racket teaching unprovided with-helper"
    );
}

#[test]
fn a_missing_racket_is_named_and_costs_nobody_a_game() {
    let desk = class(&[("ann.scm", format!("; Ann\n{RACKET}"))]);
    let mut command = desk.command("connect4 tournament class builtin:easy --output out");
    let ran = Ran::of(command.env("PATH", "").spawn().unwrap());
    assert!(
        ran.code == 2 && ran.err.contains("apt install racket") && !desk.path("out").exists(),
        "{ran:?}"
    );
}

#[test]
fn files_play_as_other_systems_save_them() {
    let desk = Desk::new();
    let wide = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    desk.write("class/marked.rkt", format!("\u{feff}{RACKET}"))
        .write("class/returns.scm", SCHEME.replace('\n', "\r"))
        .write("class/wide/starter.scm", wide(SCHEME))
        .write(
            "class/western.py",
            [b"# Jos\xe9\r\nfrom helper import *\r\n", PYTHON.as_bytes()].concat(),
        )
        .write(
            "class/declared.py",
            [b"# coding: cp1252\nassert '\xc1' == '\\xc1'\n", PYTHON.as_bytes()].concat(),
        )
        .write("class/helper.py", wide("ROWS = 6\n"));
    let ran = desk.run("connect4 qualify class --trials 1 --json");
    assert_eq!(
        (ran.code, ran.column("name")),
        (0, json!(["declared", "marked", "returns", "western", "wide"])),
        "{ran:?}"
    );
}

#[test]
fn qualify_names_what_is_unbound_in_a_branch_that_no_trial_takes() {
    let scheme = format!(
        "(define (rare x)\n  (let loop ((own x))\n    (if TRUE (loop own) (frob own))))\n{SCHEME}"
    );
    let python = format!(
        "def rare(x):\n    global late\n    late = len(x)\n    return late or true\n{PYTHON}"
    );
    let desk = class(&[("a.scm", scheme), ("b.py", python), ("c.scm", SCHEME.into())]);
    assert_eq!(
        desk.run("connect4 qualify class --trials 1 --json").column("unbound"),
        json!([[{"name": "frob", "line": 3}], [{"name": "true", "line": 4}], []])
    );
    assert!(
        desk.run("connect4 qualify class/a.scm --quiet")
            .out
            .contains("unbound name `frob` (line 3)")
    );
}

/// The names of the entries that `words` stand for, and the notes on what is left out.
fn gathered(desk: &Desk, words: &str) -> (String, String) {
    let ran = desk.run(&format!("connect4 qualify {words} --trials 1"));
    assert_eq!(ran.code, 0, "{ran:?}");
    let names = ran.out.lines().filter_map(|line| Some(line.split_once(" qualifies")?.0));
    (names.collect::<Vec<_>>().join(" "), ran.err)
}

#[test]
fn folders_are_divided_among_their_students() {
    let importing = |line: &str| format!("{line}\n{PYTHON}");
    let desk = class(&[
        ("ann.py", importing("import utils; from lib.deep import ROWS")),
        ("utils.py", "def valid_moves(obs, config): pass".into()),
        ("lib/deep.py", "ROWS = 6".into()),
        ("bob/project/player.py", importing("open('data.txt'); import base")),
        ("bob/project/base.py", PYTHON.into()),
        ("bob/project/data.txt", String::new()),
        ("bob/train.py", "raise SystemExit".into()),
        ("bob/venv/pyvenv.cfg", String::new()),
        ("bob/venv/lib/other.py", PYTHON.into()),
        ("cy/weights.bin", "\0\0\0".into()),
        ("cy/submission.py", importing("open('weights.bin')")),
        ("cy/plots.py", "raise SystemExit".into()),
        ("di.scm", format!("(load \"di-board.scm\")\n{SCHEME}")),
        ("di-board.scm", "(define (CN-starter-score board) 0)".into()),
        ("monday/eve.py", PYTHON.into()),
        ("monday/fay/old.py", PYTHON.into()),
        ("monday/fay/fay.py", PYTHON.into()),
        ("notes.txt", String::new()),
    ]);
    std::fs::set_permissions(desk.path("class/cy/weights.bin"), PermissionsExt::from_mode(0o755))
        .unwrap();
    std::fs::create_dir(desk.path("class/gus")).unwrap();
    symlink("../ann.py", desk.path("class/gus/main.py")).unwrap();
    let (names, notes) = gathered(&desk, "class");
    assert_eq!(names, "ann bob cy di eve fay");
    for words in
        ["utils.py, which class/ann.py imports", "old.py, as the entry", "notes.txt, which is no"]
    {
        assert!(notes.contains(words), "{words} in {notes}");
    }
    // Students check their own folders, and a shell names a folder's files.
    assert_eq!(gathered(&desk, "class/cy").0, "cy");
    assert_eq!(gathered(&desk, "class/ann.py class/utils.py").0, "ann");
}

#[test]
fn the_file_that_plays_is_neither_a_helper_nor_a_test() {
    let named = |name: &str| {
        PYTHON
            .replace("def agent(observation", &format!("def {name}(state"))
            .replace("observation.", "state.")
    };
    let sparring = "def agent(obs, config):\n    return 9\n";
    let desk = class(&[
        ("ann/connect4.py", named("my_agent")),
        ("ann/test.py", format!("import connect4\n{sparring}")),
        ("bob/bot.py", format!("import utils\n{}", named("choose"))),
        ("bob/utils.py", "def to_grid(obs, config):\n    return []".into()),
        ("cy/main.py", "import player\ndef run_agent(a, b):\n    return 9".into()),
        ("cy/player.py", named("my_agent")),
        ("di/agent.py", PYTHON.into()),
        ("di/agent - Copy.py", sparring.into()),
        ("di/pyvenv.cfg", String::new()),
        (
            "eve/src/v1.py",
            format!("from parts import (\n  one,  # first\n  two)\nopen('../data.txt')\n{PYTHON}"),
        ),
        ("eve/src/parts/one.py", String::new()),
        ("eve/src/parts/two.py", String::new()),
        ("eve/data.txt", String::new()),
        ("section/fay.py", PYTHON.into()),
        ("section/gus.py", named("act")),
        // Naming classmates takes none of them out.
        ("hal.py", format!("'''\nimport joe\n'''\nif 0: import ida, bob.bot, shared\n{PYTHON}")),
        ("ida.py", named("minimax_agent")),
        ("joe.py", format!("import shared\n{}", named("choose"))),
        ("shared.py", "def CN_copy(board):\n    return board".into()),
    ]);
    desk.write(
        "engine.sh",
        "while read -r _; do echo ugiok; echo readyok; echo bestmove resign; done",
    );
    assert_eq!(
        gathered(&desk, "class 'sh engine.sh .'").0,
        "ann bob cy di eve hal ida joe fay gus engine"
    );
}

#[test]
fn a_changed_module_is_noticed_on_going_on() {
    let desk = class(&[
        ("ann/main.py", format!("import utils\n{PYTHON}")),
        ("ann/utils.py", String::new()),
    ]);
    let line = "connect4 tournament class builtin:easy --trials 1 --output out --json";
    assert_has(&standings(&desk.run(line))[1], &json!({"name": "ann"}));
    desk.write("class/ann/utils.py", "DEPTH = 9");
    assert!(desk.run(line).out.contains("ann has changed"));
}

#[test]
fn entries_qualify_as_students_write_them() {
    let by_colour = |white: &str, black: &str, stone: &str| {
        let body = format!(
            "(good (cond ((eq? colour '{white}) '{stone}) ((eq? colour '{black}) colour)) board)"
        );
        format!("{}(define (CN-test colour board) {body})", SCHEME.replace("CN-starter", "good"))
    };
    let desk = class(&[
        ("upper.scm", by_colour("W", "B", "W")),
        ("lower.scm", by_colour("w", "b", "w")),
        ("mixed.scm", by_colour("w", "B", "W")),
        ("shouting.scm", SCHEME.to_uppercase()),
        (
            "helpers.scm",
            format!(
                "{SCHEME}(define (CN-starter-score a b) 0) (define ROWS 6) (let ((rows 1)) (or (= ROWS 6) (exit)))"
            ),
        ),
        (
            "last.py",
            PYTHON
                .replace("def agent", "def my_agent")
                .replace("observation.board", "observation['board']"),
        ),
    ]);
    desk.write("class/José.scm", format!("(define-module (jose))\n{SCHEME}"))
        .write(
            "class/calls.scm",
            SCHEME.replace("CN-starter", "CN-J-D") + "(define (CN-count a b) 7)",
        )
        .write("class/keyword.scm", SCHEME.replace("(if", "(IF"))
        .write("class/numbers.py", format!("import statistics\n{PYTHON}"))
        .write(
            "class/once.py",
            format!("import multiprocessing\nmultiprocessing.set_start_method('spawn')\n{PYTHON}"),
        )
        .write(
            "class/object.py",
            PYTHON.replace("def agent", "def pick")
                + "import functools\nbot = functools.partial(pick)\ndef main(): pass\n",
        );
    let ran =
        Ran::of(desk.command("connect4 qualify class --json").env("LC_ALL", "C").spawn().unwrap());
    assert_eq!((ran.code, ran.column("qualified")), (0, json!(vec![true; 12])), "{ran:?}");
}

#[test]
fn qualify_tells_a_student_where_it_went_wrong() {
    let desk = class(&[(
        "ann.scm",
        "(define (CN-ann colour board)\n  (display \"thinking\")\n  (+ 1 (car colour)))".into(),
    )]);
    let ran = desk.run("connect4 qualify class/ann.scm");
    assert_eq!(ran.code, 1);
    for words in ["ann does not qualify", "line 3", "car", "(() () () () () () ())", "thinking"] {
        assert!(ran.out.contains(words), "{words} in {}", ran.out);
    }
    let without_guile =
        desk.command("connect4 qualify class/ann.scm").env("PATH", "").output().unwrap();
    assert!(
        without_guile.status.code() == Some(2)
            && String::from_utf8_lossy(&without_guile.stderr).contains("guile-3.0")
    );
}
