//! Toads and frogs from any row, and the review of a play, against a brute-force twin on strings.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::harness::{Desk, answer, assert_has, run};

/// Each legal move, as its hole from 1 and the row that it makes.
fn moves(row: &str, is_forward_only: bool) -> Vec<(usize, String)> {
    let (cells, gap) = (row.as_bytes(), row.find('_').unwrap());
    let is_legal = |&hole: &usize| {
        let piece = &row[hole.min(gap)..=hole.max(gap)];
        match is_forward_only {
            true => ["T_", "TF_", "_F", "_TF"].contains(&piece),
            false => [2, 3].contains(&piece.len()),
        }
    };
    let after = |hole| {
        let mut next = cells.to_vec();
        next.swap(hole, gap);
        (hole + 1, String::from_utf8(next).unwrap())
    };
    (0..row.len()).filter(is_legal).map(after).collect()
}

/// Every row of so many holes.
fn rows(holes: usize) -> Vec<String> {
    let row = |(bits, gap): (usize, usize)| {
        let mut row: String = (0..holes - 1).map(|it| ['T', 'F'][bits >> it & 1]).collect();
        row.insert(gap, '_');
        row
    };
    (0..1 << (holes - 1)).flat_map(|bits| (0..holes).map(move |gap| (bits, gap))).map(row).collect()
}

/// The fewest moves from each row that can be solved.
fn distances(holes: usize, is_forward_only: bool) -> HashMap<String, u64> {
    let is_goal = |row: &String| row.trim_start_matches('F').trim_end_matches('T') == "_";
    let mut known: HashMap<_, _> =
        rows(holes).into_iter().filter(is_goal).map(|it| (it, 0)).collect();
    for distance in 1..holes as u64 * holes as u64 {
        let is_next = |row: &String| {
            !known.contains_key(row)
                && moves(row, is_forward_only).iter().any(|it| known.contains_key(&it.1))
        };
        let layer: Vec<_> = rows(holes).into_iter().filter(is_next).collect();
        known.extend(layer.into_iter().map(|row| (row, distance)));
    }
    known
}

#[test]
fn every_short_row_gets_its_true_distance_or_a_proof() {
    for (rule, is_forward_only) in [("", false), ("--forward-only", true)] {
        let all: Vec<_> = (2..=6).flat_map(rows).collect();
        let known: HashMap<_, _> = (2..=6).flat_map(|it| distances(it, is_forward_only)).collect();
        let expected: Value = all.iter().map(|row| json!(known.get(row))).collect();
        for algorithm in ["", "--algorithm astar:crossings", "--algorithm astar:misplaced"]
            .into_iter()
            .chain(["--algorithm bidirectional"])
        {
            let ran = Desk::new()
                .pipe(all.join("\n"), &format!("frogs solve - --json {rule} {algorithm}"));
            assert_eq!(ran.column("length"), expected, "{rule} {algorithm}");
            let is_settled = |it: &Value| it["optimal"] == true || it["reason"] == "exhaustion";
            assert!(ran.objects().iter().all(is_settled));
        }
    }
}

#[test]
fn the_mirror_serves_any_row_with_as_many_of_each_kind() {
    let known = distances(5, false);
    let even: Vec<_> = rows(5).into_iter().filter(|it| it.matches('T').count() == 2).collect();
    for algorithm in ["bfs", "bidirectional", "astar"] {
        let line = format!("frogs solve - --json --algorithm {algorithm}:symmetry");
        let lengths = Desk::new().pipe(even.join("\n"), &line).column("length");
        assert_eq!(lengths, even.iter().map(|it| known[it]).collect::<Value>());
    }
    assert!(run("frogs solve TT_F --algorithm bfs:symmetry").err.contains("symmetries"));
}

#[test]
fn unequal_sides_take_the_published_number_of_moves() {
    // Lucas: mn + m + n.
    assert_has(&answer("frogs solve T T T T _ F F").1, &json!({"length": 14, "states": "105"}));
    assert_has(&answer("frogs count TTTT_FF").1, &json!({"length": 14, "positions": "105"}));
    let runs = &answer("frogs compare TTTT_FF --algorithms dfs").1;
    assert_eq!(runs["length"].as_u64().unwrap() - runs["excess"].as_u64().unwrap(), 14);
}

#[test]
fn a_review_names_the_first_mistake_that_the_twin_finds() {
    for (rule, is_forward_only) in [("", false), ("--forward-only", true)] {
        let known = distances(7, is_forward_only);
        for (seed, start) in (0..12).zip(["TTT_FFF", "TT_FFFF"].into_iter().cycle()) {
            let (mut row, mut played, mut mistake) = (start.to_owned(), Vec::new(), Value::Null);
            let mut along = vec![known.get(start)];
            for number in 1..=seed + 3 {
                let mut all = moves(&row, is_forward_only);
                let is_good = |next| known.get(next).map(|it| it + 1) == known.get(&row).copied();
                let better: Vec<_> =
                    all.iter().filter(|it| is_good(&it.1)).map(|it| it.0).collect();
                all.retain(|it| number > seed || better.contains(&it.0));
                let Some((hole, next)) = all.get(seed / 2 % all.len().max(1)).cloned() else {
                    break;
                };
                if mistake.is_null() && !better.contains(&hole) {
                    let wasted = known.get(&next).map(|left| left + 1 - known[&row]);
                    mistake = json!({"number": number, "hole": hole, "loses": wasted.is_none(),
                        "wasted": wasted, "better": better});
                }
                along.push(known.get(&next));
                played.push(hole);
                row = next;
            }
            let (_, review) = answer(&format!("frogs review {start} {rule} --moves '{played:?}'"));
            assert_has(&review, &json!({"legal": true, "distances": along, "row": row}));
            assert_eq!(review["mistake"], mistake, "{start} {played:?}");
        }
    }
}

#[test]
fn an_illegal_move_has_its_place_and_its_cause() {
    for (moves, number, column, cause) in [
        ("2 5", 2, 3, "3 holes from the gap"),
        ("2 2", 2, 3, "is the gap"),
        ("0", 1, 1, "count from 1 to 5"),
        ("2 3", 2, 3, "a toad may move only right"),
        ("1", 1, 1, "a toad may not jump a toad"),
        ("TT_FF T_TFF TFF_T", 2, 13, "no move of one piece"),
    ] {
        let (code, review) = answer(&format!("frogs review 2 --forward-only --moves '{moves}'"));
        assert_has(&review["illegal"], &json!({"number": number, "line": 1, "column": column}));
        assert!(code == 2 && review["illegal"]["cause"].as_str().unwrap().contains(cause));
    }
}

#[test]
fn a_review_reads_what_solve_and_itself_print() {
    let rows = |line| {
        let printed = run(line).out;
        printed
            .lines()
            .filter(|it| it.contains('_') && it.starts_with(' '))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let solved = run("frogs solve 2").out;
    let holes = solved.lines().find(|it| it.starts_with("holes")).unwrap().to_owned();
    for play in [rows("frogs solve 2"), rows("frogs review 2 --moves '4 2 1 3 5 4 2 3'"), holes] {
        let review = Desk::new().pipe(&play, "frogs review 2 --moves - --json").objects().remove(0);
        assert_has(&review, &json!({"status": "solved", "played_length": 8, "finished": true}));
    }
}

#[test]
fn a_review_that_meets_a_limit_blames_no_move() {
    let (code, review) = answer("frogs review 6 --moves '6 5' --node-limit 50");
    assert_has(&review, &json!({"status": "stopped", "distances": [48, 47], "legal": true}));
    assert!(code == 3 && review.get("mistake").is_none());
}

#[test]
fn a_flawed_row_is_refused_at_its_flaw() {
    for (row, words) in [
        ("T T _ X F", "column 7: found `X`"),
        ("T_T_F", "column 4: found a second gap"),
        ("T T F F", "no gap"),
    ] {
        let ran = run(&format!("frogs solve '{row}'"));
        assert!(ran.code == 2 && ran.err.contains(words), "{ran:?}");
    }
}
