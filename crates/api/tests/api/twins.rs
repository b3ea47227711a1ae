//! Whether the claim in a certificate's first line is true, by brute force.

use std::collections::HashMap;
use std::hash::Hash;

use serde_json::{Value, from_value, json};

pub fn is_true(header: &Value) -> bool {
    let (family, puzzle) = header["puzzle"].as_object().unwrap().iter().next().unwrap();
    let claim = &header["claim"];
    // Whether some solution has a length is not worked out, only that it is no less than the least.
    let by_length = |fewest: Option<u64>| match fewest {
        None => claim == "unsolvable",
        Some(fewest) => {
            claim == "solvable"
                || claim["shortest"] == fewest
                || claim["length"].as_u64() >= Some(fewest)
        }
    };
    match family.as_str() {
        "tiles" => by_length(tiles(puzzle)),
        "peg" => by_length(peg(puzzle)),
        "frogs" => by_length(frogs(puzzle)),
        "nonogram" => match solutions(puzzle).len() {
            0 => claim == "unsolvable",
            1 => claim == "solvable" || claim == "unique",
            _ => claim == "solvable" || claim == "multiple",
        },
        "connect4" => *claim == connect4(puzzle),
        "graph" => graph(puzzle).map_or(claim == "unsolvable", |least| {
            hundredths(&claim["cheapest"]) == Some(least)
                || hundredths(&claim["cost"]) >= Some(least)
        }),
        _ => claim["value"] == minimax(&puzzle["root"], puzzle["max"] == true),
    }
}

fn fewest_moves<S: Clone + Eq + Hash>(
    start: S,
    is_goal: impl Fn(&S) -> bool,
    children: impl Fn(&S) -> Vec<S>,
) -> Option<u64> {
    let (mut depths, mut queue) = (HashMap::from([(start.clone(), 0)]), vec![start]);
    for next in 0.. {
        let state = queue.get(next)?.clone();
        let depth = depths[&state];
        if is_goal(&state) {
            return Some(depth);
        }
        for child in children(&state) {
            depths
                .entry(child)
                .or_insert_with_key(|child| (queue.push(child.clone()), depth + 1).1);
        }
    }
    None
}

fn swapped<T: Clone>(items: &[T], one: usize, other: usize) -> Vec<T> {
    let mut items = items.to_vec();
    items.swap(one, other);
    items
}

fn tiles(puzzle: &Value) -> Option<u64> {
    let [start, goal] =
        ["start", "goal"].map(|it| from_value::<Vec<Vec<Option<u8>>>>(puzzle[it].clone()).unwrap());
    let (width, goal) = (start[0].len(), goal.concat());
    let is_goal =
        |board: &Vec<_>| goal.iter().zip(board).all(|(it, tile)| it.is_none() || it == tile);
    fewest_moves(start.concat(), is_goal, |board| {
        let blank = board.iter().position(|&it| it == Some(0)).unwrap();
        let steps =
            |it: usize| (it / width).abs_diff(blank / width) + (it % width).abs_diff(blank % width);
        (0..board.len()).filter(|&it| steps(it) == 1).map(|it| swapped(board, it, blank)).collect()
    })
}

fn rows(rows: &Value) -> Vec<Vec<u8>> {
    rows.as_array().unwrap().iter().map(|row| row.as_str().unwrap().into()).collect()
}

fn at(rows: &[Vec<u8>], [row, column]: [i64; 2]) -> u8 {
    *rows.get(row as usize).and_then(|it| it.get(column as usize)).unwrap_or(&b'X')
}

fn cells(rows: &[Vec<u8>]) -> impl Iterator<Item = [i64; 2]> {
    (0..).zip(rows).flat_map(|(row, cells)| (0..cells.len() as i64).map(move |it| [row, it]))
}

fn peg(puzzle: &Value) -> Option<u64> {
    let ways = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, -1]];
    let ways = &ways[..if puzzle["triangular"] == true { 6 } else { 4 }];
    let pegs =
        |board: &[Vec<u8>]| cells(board).filter(|&it| at(board, it) == b'O').collect::<Vec<_>>();
    let goal = (!puzzle["goal"].is_null()).then(|| pegs(&rows(&puzzle["goal"])));
    let is_goal =
        |board: &Vec<_>| goal.as_ref().map_or(pegs(board).len() == 1, |it| *it == pegs(board));
    fewest_moves(rows(&puzzle["start"]), is_goal, |board| {
        let jump = |([row, column], [down, right]): ([i64; 2], [i64; 2])| {
            let (holes, mut next) =
                ([0, 1, 2].map(|it| [row + it * down, column + it * right]), board.clone());
            (holes.map(|it| at(board, it)) == *b"OO_").then(|| {
                holes
                    .iter()
                    .zip(b"__O")
                    .for_each(|(it, &cell)| next[it[0] as usize][it[1] as usize] = cell);
                next
            })
        };
        cells(board)
            .flat_map(|it| ways.iter().map(move |&way| (it, way)))
            .filter_map(jump)
            .collect()
    })
}

fn frogs(puzzle: &Value) -> Option<u64> {
    let start: Vec<char> = puzzle["start"].as_str().unwrap().chars().collect();
    let goal: Vec<char> =
        "F_T".chars().flat_map(|it| start.iter().copied().filter(move |&own| own == it)).collect();
    fewest_moves(
        start,
        |row| *row == goal,
        |row| {
            let gap = row.iter().position(|&it| it == '_').unwrap();
            let may_move = |&hole: &usize| {
                let between: String = row[hole.min(gap)..=hole.max(gap)].iter().collect();
                let is_forward = ["T_", "TF_", "_F", "_TF"].contains(&&*between);
                is_forward || puzzle["forward_only"] == false && (2..=3).contains(&between.len())
            };
            (0..row.len()).filter(may_move).map(|it| swapped(row, it, gap)).collect()
        },
    )
}

pub fn clue(cells: &[u8]) -> Vec<(usize, u8)> {
    cells
        .chunk_by(|one, next| one == next)
        .map(|it| (it.len(), it[0]))
        .filter(|it| it.1 > 0)
        .collect()
}

pub fn solutions(puzzle: &Value) -> Vec<Vec<Vec<u8>>> {
    let [rows, columns] = ["rows", "columns"]
        .map(|it| from_value::<Vec<Vec<(usize, u8)>>>(puzzle[it].clone()).unwrap());
    let (colours, mut grids) =
        (rows.iter().flatten().map(|it| it.1).max().unwrap_or(0), vec![vec![]]);
    let lines = columns.iter().fold(vec![vec![]], |lines: Vec<Vec<u8>>, _| {
        lines.iter().flat_map(|line| (0..=colours).map(|it| [&line[..], &[it]].concat())).collect()
    });
    for row in rows {
        let fitting: Vec<_> = lines.iter().filter(|line| clue(line) == row).collect();
        let longer = |grid: &Vec<Vec<u8>>| {
            fitting.iter().map(|&it| [grid.clone(), vec![it.clone()]].concat()).collect::<Vec<_>>()
        };
        grids = grids.iter().flat_map(longer).collect();
    }
    let column =
        |grid: &[Vec<u8>], it: usize| clue(&grid.iter().map(|row| row[it]).collect::<Vec<_>>());
    grids.retain(|grid| (0..columns.len()).all(|it| column(grid, it) == columns[it]));
    grids
}

fn connect4(puzzle: &Value) -> Value {
    /// 1 if the first player wins, -1 if the second does, and else 0.
    fn outcome(board: Vec<Vec<u8>>, known: &mut HashMap<Vec<Vec<u8>>, i8>) -> i8 {
        if let Some(&outcome) = known.get(&board) {
            return outcome;
        }
        let stone =
            |[row, column]: [i64; 2]| board.get(row as usize)?.get(column as usize).copied();
        let has_four = |side: u8| {
            let is_four = |[row, column]: [i64; 2], [down, right]: [i64; 2]| {
                (0..4).all(|it| stone([row + it * down, column + it * right]) == Some(side))
            };
            cells(&board).any(|cell| {
                [[0, 1], [1, 0], [1, 1], [1, -1]].into_iter().any(|it| is_four(cell, it))
            })
        };
        let is_first = board.concat().iter().filter(|&&it| it != b'.').count() % 2 == 0;
        if has_four(if is_first { b'O' } else { b'X' }) {
            return if is_first { -1 } else { 1 };
        }
        let (sign, mut best) = (if is_first { 1 } else { -1 }, None);
        for [row, column] in cells(&board).filter(|&it| stone(it) == Some(b'.')) {
            if stone([row + 1, column]) != Some(b'.') && best != Some(1) {
                let mut next = board.clone();
                next[row as usize][column as usize] = if is_first { b'X' } else { b'O' };
                best = best.max(Some(sign * outcome(next, known)));
            }
        }
        *known.entry(board).or_insert(sign * best.unwrap_or(0))
    }
    match outcome(rows(&puzzle["board"]), &mut HashMap::new()) {
        0 => json!("draw"),
        1 => json!({"winner": "first"}),
        _ => json!({"winner": "second"}),
    }
}

fn hundredths(decimal: &Value) -> Option<u64> {
    Some((decimal.as_str()?.parse::<f64>().unwrap() * 100.0).round() as u64)
}

fn graph(puzzle: &Value) -> Option<u64> {
    let edges: Vec<(u64, u64, Value)> = from_value(puzzle["edges"].clone()).unwrap();
    let mut least = HashMap::from([(puzzle["from"].as_u64().unwrap(), 0)]);
    for (from, to, cost) in edges.iter().cycle().take(edges.len().pow(2)) {
        if let Some(total) = least.get(from).map(|it| it + hundredths(cost).unwrap()) {
            least.entry(*to).and_modify(|it| *it = total.min(*it)).or_insert(total);
        }
    }
    least.get(&puzzle["to"].as_u64().unwrap()).copied()
}

fn minimax(node: &Value, is_max: bool) -> f64 {
    let values = node.as_array().into_iter().flatten().map(|it| minimax(it, !is_max));
    values.reduce(if is_max { f64::max } else { f64::min }).or(node.as_f64()).unwrap()
}
