//! Every certificate of a small random puzzle passes, and whatever is made of one passes only if it is true.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use unriddle_check::{Failure, Fault};
use unriddle_search::Random;

use crate::ask;
use crate::twins::{clue, is_true, solutions};

const PUZZLES: usize = 60;
const FORGERIES: usize = 40;

fn check(lines: &[Value]) -> Result<(), Failure> {
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let mut no_limits = |_, _| true;
    let (header, evidence) = unriddle_check::open(&text, &mut no_limits)?;
    unriddle_check::check(&header, evidence)
}

fn header(family: &str, puzzle: &Value, claim: &Value) -> Value {
    json!({"kind": "unriddle certificate", "version": 1, "puzzle": {family: puzzle}, "claim": claim})
}

/// The lines of the certificate of a verb, unless it refuses the input.
fn certify(verb: &str, input: Value, mut options: Value) -> Option<Vec<Value>> {
    options["certificate"] = json!(true);
    let (family, verb) = verb.split_once(' ').unwrap();
    let answer = Some(ask(family, verb, input, options)).filter(|it| it["status"] != "invalid")?;
    let text = answer["files"]["certificate.jsonl"].as_str().unwrap_or_else(|| panic!("{answer}"));
    Some(text.lines().map(|line| line.parse().unwrap()).collect())
}

fn pick<T: Clone>(items: &[T], random: &mut Random) -> T {
    random.choose(items).unwrap().clone()
}

fn word(letters: &str, length: usize, random: &mut Random) -> String {
    (0..length).map(|_| char::from(pick(letters.as_bytes(), random))).collect()
}

/// Changes one thing somewhere inside `value`.
fn alter(value: &mut Value, random: &mut Random) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            let [one, other] = [(); 2].map(|()| random.below(items.len()));
            match random.below(8) {
                0 => drop(items.remove(one)),
                1 => items.swap(one, other),
                _ => alter(&mut items[one], random),
            }
        }
        Value::Object(members) => {
            let chosen = random.below(members.len());
            members.values_mut().skip(chosen).take(1).for_each(|it| alter(it, random));
        }
        Value::String(text) if !text.is_empty() => {
            let [one, other] = [(); 2].map(|()| random.below(text.len()));
            let mut letters = text.clone().into_bytes();
            match random.chance(0.5) {
                true => letters.swap(one, other),
                false if letters[one].is_ascii_digit() => {
                    letters[one] = b'0' + random.below(10) as u8
                }
                false => letters[one] = letters[other],
            }
            *text = String::from_utf8(letters).unwrap();
        }
        Value::Bool(switch) => *switch ^= true,
        Value::Number(number) => {
            let number = number.as_f64().unwrap() as i64;
            *value = json!(pick(&[number + 1, number - 1, number + 2, -number, 0], random));
        }
        _ => *value = json!(1),
    }
}

/// Tries the certificates that `make` gives, whose claims and steps must between them be of all these `kinds`.
fn try_family(kinds: &str, make: fn(&mut Random) -> Option<Vec<Value>>) {
    let random = &mut Random::new(25);
    let all: Vec<_> = std::iter::repeat_with(|| make(random)).flatten().take(PUZZLES).collect();
    let (mut met, mut rejected) = (BTreeSet::new(), 0);
    for lines in &all {
        assert!(check(lines).is_ok() && is_true(&lines[0]), "{:?} of {lines:?}", check(lines));
        for it in lines[1..].iter().chain([&lines[0]["claim"]]) {
            met.extend(it.as_object().map_or(it.as_str(), |it| it.keys().next().map(|it| &it[..])));
        }
        assert!(
            matches!(check(&lines[..1]), Err(Failure { fault: Fault::Flawed(_), .. })),
            "{lines:?}"
        );
        for _ in 0..FORGERIES {
            let (mut forged, other) = (lines.clone(), pick(&all, random));
            match random.below(5) {
                0 => forged[0]["puzzle"] = other[0]["puzzle"].clone(),
                1 => forged[0]["claim"] = other[0]["claim"].clone(),
                2 => alter(&mut forged[0]["claim"], random),
                _ => alter(&mut forged[0]["puzzle"], random),
            }
            let step = 1 + random.below(forged.len() - 1);
            match random.below(5) {
                0 => drop(forged.remove(step)),
                1 => alter(&mut forged[step], random),
                2 => forged.insert(step, pick(&other[1..], random)),
                _ => {}
            }
            match check(&forged) {
                Ok(()) => assert!(is_true(&forged[0]), "a false claim passes: {}", json!(forged)),
                Err(failure) => rejected += usize::from(matches!(failure.fault, Fault::Flawed(_))),
            }
        }
    }
    assert_eq!(met, kinds.split(' ').collect());
    assert!(rejected > PUZZLES * FORGERIES / 5, "{rejected}");
}

#[test]
fn tile_certificates_prove_only_what_is_true() {
    try_family("shortest length unsolvable moves argument", |random| {
        let (rows, columns) = pick(&[(2, 3), (3, 2), (2, 2), (1, 4), (3, 1)], random);
        let mut board = |free: usize| {
            let mut tiles: Vec<_> = (0..rows * columns).map(|it| it.to_string()).collect();
            (1..tiles.len()).for_each(|it| tiles.swap(it, random.below(it + 1)));
            (0..free).for_each(|_| tiles[random.below(rows * columns)] = "?".to_owned());
            tiles.chunks(columns).map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ")
        };
        let (start, goals) = (board(0), [board(0), board(0), board(2), board(3)]);
        certify("tiles solve", json!(start), json!({"goal": pick(&goals, random)}))
    });
}

#[test]
fn a_walk_passes_as_shortest_just_if_it_is() {
    let (random, mut outcomes) = (&mut Random::new(25), BTreeSet::new());
    for _ in 0..200 {
        let (columns, goal) = (pick(&[2, 3], random), [3, 1, 0, 2, 5, 4]);
        let (mut board, mut blank, mut moves) = (goal, 2_usize, Vec::new());
        for _ in 0..random.below(120) {
            let cell = random.below(6);
            let steps = (cell / columns).abs_diff(blank / columns)
                + (cell % columns).abs_diff(blank % columns);
            if steps == 1 && moves.first() != Some(&board[cell]) {
                moves.insert(0, board[cell]);
                board.swap(cell, std::mem::replace(&mut blank, cell));
            }
        }
        let [start, goal] = [&board, &goal].map(|it| it.chunks(columns).collect::<Vec<_>>());
        let claim = header(
            "tiles",
            &json!({"start": start, "goal": goal}),
            &json!({"shortest": moves.len()}),
        );
        assert_eq!(
            check(&[claim.clone(), json!({"moves": moves})]).is_ok(),
            is_true(&claim),
            "{claim}"
        );
        outcomes.insert(is_true(&claim));
    }
    assert_eq!(outcomes.len(), 2);
}

#[test]
fn no_invariant_rules_out_a_goal_that_can_be_reached() {
    let puzzle = json!({"triangular": false, "start": ["OO_O"], "goal": ["_O__"]});
    let claim = header("peg", &puzzle, &json!("unsolvable"));
    for number in 0..1 << 12 {
        let digits = |bits: u32| (0..4).map(move |hole| (number >> (hole * bits)) % (1 << bits));
        let holes: Vec<_> = (1..).zip(digits(1)).filter(|it| it.1 == 1).map(|it| it.0).collect();
        let weights: Vec<_> = digits(3).map(|it| it - 3).collect();
        let dead: Vec<_> = digits(4).chain([0b1011]).map(|it| format!("{it:x}")).collect();
        let steps = [json!({"parity": holes}), json!({"pagoda": weights}), json!({"dead": dead})];
        assert!(steps.into_iter().all(|step| check(&[claim.clone(), step]).is_err()), "{number}");
    }
}

#[test]
fn peg_certificates_prove_only_what_is_true() {
    try_family("solvable unsolvable jumps argument parity pagoda dead", |random| {
        let lengths =
            pick(&[&[4, 4, 4][..], &[1, 2, 3, 4], &[7], &[3, 3, 3], &[1, 2, 3, 4, 5]], random);
        let rows: Vec<_> = lengths.iter().map(|&it| word("OOO__", it, random)).collect();
        let other: Vec<_> = lengths.iter().map(|&it| word("OO___", it, random)).collect();
        let goal = pick(&["any", "any", "any", "any", "a1", &other.join("/")], random).to_owned();
        certify("peg solve", json!(rows.join("/")), json!({"goal": goal, "symbols": "O_X"}))
    });
}

#[test]
fn frog_certificates_prove_only_what_is_true() {
    try_family("length unsolvable moves dead", |random| {
        let row = [random.below(4), 1 + random.below(3)].map(|it| word("TF", it, random)).join("_");
        certify("frogs solve", json!(row), json!({"forward_only": random.chance(0.7)}))
    });
}

#[test]
fn route_certificates_prove_only_what_is_true() {
    try_family("cheapest cost unsolvable moves distances", |random| {
        let mut edge = |_| {
            let [from, to] = [(); 2].map(|()| word("ABCDE", 1, random));
            format!("{from},{to},{}", pick(&["0", "1", "0.25", "1.5", "3", "1e1"], random))
        };
        let edges = (0..8).map(&mut edge).collect::<Vec<_>>().join("\n");
        let options =
            json!({"from": "A", "to": "E", "algorithm": pick(&[None, Some("dfs")], random)});
        certify("graph route", json!(edges), options)
    });
}

#[test]
fn tree_certificates_prove_only_what_is_true() {
    fn tree(depth: usize, random: &mut Random) -> Value {
        match depth {
            0 => json!(random.below(9) as f64 / 2.0 - 2.0),
            _ => (0..=random.below(3)).map(|_| tree(random.below(depth), random)).collect(),
        }
    }
    try_family("value moves", |random| {
        certify("tree solve", tree(4, random), json!({"root": pick(&["max", "min"], random)}))
    });
}

/// The clues of a random picture. Some have two rows or two runs exchanged, so that they may have no solution.
fn nonogram(side: usize, random: &mut Random) -> Value {
    let colours = pick(&[1, 1, 2], random);
    let mut cell = |_| if random.chance(0.55) { 0 } else { 1 + random.below(colours) as u8 };
    let cells: Vec<u8> = (0..side * side).map(&mut cell).collect();
    let column = |it| clue(&cells[it..].iter().step_by(side).copied().collect::<Vec<_>>());
    let (mut rows, columns): (Vec<_>, Vec<_>) =
        (cells.chunks(side).map(clue).collect(), (0..side).map(column).collect());
    match random.below(12) {
        0 => rows[0].push((1, 1)),
        1..4 => rows.swap(0, 1 + random.below(side - 1)),
        _ => {}
    }
    json!({"colours": colours, "rows": rows, "columns": columns})
}

fn as_non(puzzle: &Value) -> Value {
    let side = |name: &str| {
        let run = |run: &Value| format!("{}{}", run[0], if run[1] == 1 { "" } else { "r" });
        let line = |clue: &Value| match clue.as_array().unwrap().iter().map(run).collect::<Vec<_>>()
        {
            runs if runs.is_empty() => "0\n".to_owned(),
            runs => runs.join(",") + "\n",
        };
        let lines = puzzle[name].as_array().unwrap();
        (lines.len(), lines.iter().map(line).collect::<String>())
    };
    let [(height, rows), (width, columns)] = ["rows", "columns"].map(side);
    json!(format!(
        "width {width}\nheight {height}\ncolor r #cc0000\nrows\n{rows}\ncolumns\n{columns}"
    ))
}

#[test]
fn nonogram_certificates_prove_only_what_is_true() {
    try_family(
        "solvable unique multiple unsolvable grid totals row column suppose refuted",
        |random| {
            let verb = pick(&["nonogram solve", "nonogram check", "nonogram check"], random);
            // Few random puzzles need a supposition, and these do.
            let harder = [
                "[[2],[2],[0],[0]] [[1],[1],[1],[1]]",
                "[[1,1],[1,1],[2],[2]] [[2],[1,1],[1,1],[2]]",
                "[[2],[1,1],[1],[1]] [[1,1],[1],[1],[2]]",
                "[[1,1],[1],[1],[1,1]] [[2],[1],[1],[2]]",
            ];
            let input = if random.chance(0.1) {
                json!(pick(&harder, random))
            } else {
                as_non(&nonogram(4, random))
            };
            certify(verb, input, json!({}))
        },
    );
}

/// A clausal proof that tries every grid: it learns that no grid is left that begins with `cells`.
fn exhaust(cells: &mut Vec<i64>, literals: &[Vec<i64>], steps: &mut Vec<Value>) {
    for literal in literals.get(cells.len()).into_iter().flatten() {
        cells.push(-literal);
        exhaust(cells, literals, steps);
        cells.pop();
    }
    steps.push(json!({"learn": cells}));
}

#[test]
fn trying_every_grid_against_the_formula_proves_just_what_is_true() {
    let (random, mut outcomes) = (&mut Random::new(25), BTreeSet::new());
    for _ in 0..100 {
        let puzzle = Some(nonogram(3, random)).filter(|it| it["colours"] == 1);
        let puzzle = puzzle.unwrap_or_else(|| nonogram(2, random));
        let cells = puzzle["rows"].as_array().unwrap().len().pow(2) as i64;
        let of_cell = |it: i64| {
            if puzzle["colours"] == 1 { vec![-it, it] } else { (3 * it - 2..=3 * it).collect() }
        };
        let (literals, grids): (Vec<_>, _) =
            ((1..=cells).map(of_cell).collect(), solutions(&puzzle));
        let mut refutation = Vec::new();
        exhaust(&mut Vec::new(), &literals, &mut refutation);
        let none = [vec![header("nonogram", &puzzle, &json!("unsolvable"))], refutation.clone()];
        assert_eq!(check(&none.concat()).is_ok(), grids.is_empty(), "{puzzle}");
        if let Some(grid) = grids.first() {
            let denial: Vec<_> =
                grid.concat().iter().zip(&literals).map(|(&it, all)| -all[it as usize]).collect();
            let opening = vec![
                header("nonogram", &puzzle, &json!("unique")),
                json!({"grid": grid}),
                json!({"given": denial}),
            ];
            assert_eq!(
                check(&[opening, refutation].concat()).is_ok(),
                grids.len() == 1,
                "{puzzle}"
            );
        }
        outcomes.insert(grids.len().min(2));
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn a_step_that_is_not_earned_is_named() {
    let puzzle =
        json!({"colours": 1, "rows": [[[1, 1]], [[1, 1]]], "columns": [[[1, 1]], [[1, 1]]]});
    let opening =
        [header("nonogram", &puzzle, &json!("unique")), json!({"grid": [[1, 0], [0, 1]]})];
    let lines = [json!({"row": 1}), json!({"row": 2}), json!({"column": 1}), json!({"column": 2})];
    let supposed = [&[json!({"suppose": [1, 1, 0]})], &lines[..]].concat();
    for (steps, line) in [
        ([&supposed[..], &[json!({"refuted": [1, 1, 0]})]].concat(), Some(8)),
        (supposed.clone(), None),
        ([&supposed[..], &[json!({"given": [-1]})]].concat(), Some(8)),
        (vec![json!({"given": [1]})], Some(3)),
        (vec![json!({"given": [-1, 2]})], Some(3)),
        (vec![json!({"given": []})], Some(3)),
        (vec![json!({"given": [-1, 2, 3, -4]}), json!({"learn": [1]})], Some(4)),
        (vec![json!({"learn": [i32::MIN]})], Some(3)),
        (vec![json!({"grid": [[0, 1], [1, 0]]})], Some(3)),
        (vec![json!({"totals": 1})], Some(3)),
    ] {
        let failure = check(&[&opening[..], &steps].concat()).unwrap_err();
        assert!(
            matches!(failure.fault, Fault::Flawed(_)) && failure.line == line,
            "{failure:?} of {steps:?}"
        );
    }
}

#[test]
fn dominoes_need_a_clausal_proof_of_which_no_part_can_be_left_out() {
    let stairs = |pair: [u8; 2]| (0..7).flat_map(move |_| [json!(pair), json!([1])]);
    let rows: Vec<_> =
        [json!([3]), json!([1])].into_iter().chain(stairs([3, 1])).chain([json!([1])]).collect();
    let mut columns: Vec<_> =
        [json!([3]), json!([1])].into_iter().chain(stairs([1, 3])).chain([json!([1])]).collect();
    columns.reverse();
    let lines =
        certify("nonogram check", json!({"rows": rows, "columns": columns}), json!({})).unwrap();
    assert_eq!((check(&lines), &lines[0]["claim"]), (Ok(()), &json!("unique")));
    let learnt: Vec<_> = (0..lines.len()).filter(|&it| lines[it].get("learn").is_some()).collect();
    let denial = learnt[0] - 1;
    for gap in
        [denial..denial + 1, learnt[0]..learnt[learnt.len() / 2], lines.len() - 1..lines.len()]
    {
        assert!(check(&[&lines[..gap.start], &lines[gap.end..]].concat()).is_err(), "{gap:?}");
    }
}

/// A certificate for a position with few empty cells, after random moves.
fn connect4(random: &mut Random) -> Option<Vec<Value>> {
    let (columns, rows) = pick(&[(4, 4), (5, 4), (4, 5), (5, 3), (6, 3), (3, 5), (17, 1)], random);
    let mut moves: Vec<_> = (0..columns * rows).map(|it| 1 + it % columns).collect();
    (1..moves.len()).for_each(|it| moves.swap(it, random.below(it + 1)));
    moves.truncate(moves.len() - random.below(if rows == 1 { 6 } else { 11 }));
    let moves = moves.iter().map(|it| format!("{it} ")).collect::<String>();
    let options =
        json!({"columns": columns, "rows": rows, "format": "moves", "weak": random.chance(0.5)});
    certify("connect4 solve", json!(moves), options)
}

#[test]
fn connect4_certificates_prove_only_what_is_true() {
    try_family("winner draw play", connect4);
}

#[test]
fn following_up_alone_settles_only_what_is_true() {
    let (random, mut settled) = (&mut Random::new(25), 0);
    for lines in std::iter::repeat_with(|| connect4(random)).flatten().take(300) {
        for claim in [json!("draw"), json!({"winner": "first"}), json!({"winner": "second"})] {
            let forged =
                [header("connect4", &lines[0]["puzzle"]["connect4"], &claim), json!({"play": []})];
            assert!(check(&forged).is_err() || claim == lines[0]["claim"], "{}", forged[0]);
            settled += usize::from(check(&forged).is_ok());
        }
    }
    assert!(settled > 50, "{settled}");
}

#[test]
fn a_check_stops_at_its_limits_and_a_certificate_that_meets_one_is_withheld() {
    let text =
        |lines: Vec<Value>| json!(lines.iter().map(|it| format!("{it}\n")).collect::<String>());
    let proof = text(certify("tiles solve", json!("8 6 7 2 5 4 3 0 1"), json!({})).unwrap());
    for (options, reason) in
        [(json!({"node_limit": 99}), "node limit"), (json!({"memory_limit": "8K"}), "memory limit")]
    {
        let answer = ask("certificate", "verify", proof.clone(), options);
        assert!(answer["reason"] == reason && answer["verified"] != true, "{answer}");
    }
    let answer =
        ask("connect4", "solve", json!("44"), json!({"certificate": true, "node_limit": 999}));
    assert_eq!((&answer["score"], answer.get("files")), (&json!(1), None));
    assert_eq!(answer["warning"], "there is no certificate: the node limit was reached");
}
