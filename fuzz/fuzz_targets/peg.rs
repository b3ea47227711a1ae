//! Peg boards and, after `@@`, goals, vacancies, jumps and saved rules.
#![no_main]

use unriddle_fuzz::{halves, puzzles, round_trip};
use unriddle_peg::{Board, Goal, Hole, Puzzle, Rules, Solution, read, read_jumps};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (first, second) = halves(text);
    let goal = round_trip::<Goal>(second);
    round_trip::<Hole>(second);
    if let Ok(rules) = second.parse::<Rules>() {
        rules.to_string().parse::<Rules>().unwrap();
    }
    puzzles(read(first, Some(second)));
    for board in puzzles(read(first, None)) {
        for written in [board.to_string(), board.to_lisp()] {
            assert_eq!(written.parse::<Board>().as_ref(), Ok(&board), "{written}");
        }
        let jumps = |text: &str| {
            read_jumps(text, &board).map(|it| it.iter().map(|it| it.jump).collect::<Vec<_>>())
        };
        match jumps(second).map(|jumps| Solution::replay(&board, jumps)) {
            Ok(Ok(play)) => {
                let directed = play.directed_jumps().collect::<Vec<_>>().join("\n");
                for written in [play.to_string(), directed] {
                    assert_eq!(jumps(&written).as_deref(), Ok(play.jumps()), "{written}");
                }
            }
            Ok(Err(illegal)) => assert!(!illegal.to_string().is_empty()),
            Err(_) => {}
        }
        let _ = Puzzle::new(board, goal.as_ref());
    }
});
