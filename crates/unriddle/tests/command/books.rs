//! Books as files.

use serde_json::json;

use crate::harness::{Desk, assert_has};

const BUILD: &str = "connect4 book build --columns 6 --rows 4 --depth 4 --json";

#[test]
fn a_stopped_build_goes_on_and_shares_merge_to_the_same_file() {
    let desk = Desk::new();
    let stopped = desk.run(&format!("{BUILD} --output whole --node-limit 50000 --threads 1"));
    assert_eq!((stopped.code, stopped.column("reason")), (3, json!(["node limit"])));
    let part = &desk.run("connect4 book info whole --json").objects()[0];
    assert!(part["known"].as_u64().unwrap() > 0 && part["complete"] == false);
    assert_has(
        &desk.run("connect4 book build --output whole --json").objects()[0],
        &json!({"complete": true, "score": -1}),
    );

    for share in 1..=2 {
        assert_eq!(
            desk.run(&format!("{BUILD} --output part{share} --share {share}/2")).column("complete"),
            json!([false])
        );
    }
    assert_eq!(desk.run("connect4 book merge part1 part2 --output merged").code, 0);
    assert_eq!(
        std::fs::read(desk.path("merged")).unwrap(),
        std::fs::read(desk.path("whole")).unwrap()
    );
    assert_eq!(
        desk.run("connect4 solve start --book merged --node-limit 0 --json").column("score"),
        json!([-1])
    );
}

#[test]
fn a_file_that_is_not_this_book_is_reported_and_left_alone() {
    let desk = Desk::new();
    desk.write("notes", "my notes")
        .run("connect4 book build --columns 4 --rows 4 --depth 2 --output small");
    let small = std::fs::read(desk.path("small")).unwrap();
    desk.write("cut", &small[..small.len() - 1]);
    for (name, cause) in
        [("notes", "another kind of file"), ("small", "already a 4x4 book"), ("cut", "cut short")]
    {
        let before = std::fs::read(desk.path(name)).unwrap();
        let ran = desk.run(&format!("{BUILD} --output {name}"));
        assert!(
            ran.code == 2 && ran.column("error")[0].as_str().unwrap().contains(cause),
            "{ran:?}"
        );
        assert_eq!(std::fs::read(desk.path(name)).unwrap(), before);
    }
    assert_eq!(desk.run(&format!("{BUILD} --output missing/book")).code, 4);
    assert_eq!(desk.run("connect4 solve start --book small --columns 7").code, 2);
    assert_eq!(desk.run("connect4 solve start --book small --output small").code, 2);
    assert_eq!(std::fs::read(desk.path("small")).unwrap(), small);
}
