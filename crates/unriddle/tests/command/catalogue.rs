//! What holds for every output of every verb in the catalogue. A new verb is tried on its own examples.

use std::io::Write;

use unriddle_api::engine::Declaration;
use unriddle_api::families::{FAMILIES, Family};
use unriddle_api::protocol::Product;

use crate::harness::{Desk, signalled, wait_until};

const OLD: &str = "the work of yesterday\n";
const OUTPUT_OPTIONS: [&str; 7] =
    ["--output", "--output-format", "--csv", "--svg", "--plot", "--trace", "--certificate"];

/// A verb that has no input cannot be kept waiting for one, so each needs work that does not end.
const ENDLESS: [(&str, &str); 6] = [
    ("tiles scramble --svg", "--goal /dev/stdin"),
    ("tiles scramble", "--size 100x100 --count 100000"),
    ("tiles count", "--size 5x5 --depth 100"),
    ("nonogram generate", "--width 300 --grade expert"),
    ("connect4 count", "--depth 42"),
    ("tree generate", "--depth 12 --branching 2 --count 1000000"),
];

/// One option that names an output, on a verb with a puzzle and the options that it needs.
struct Case {
    verb: String,
    option: String,
    /// `None` is `--output`.
    product: Option<Product>,
    input: Option<String>,
    options: String,
    /// The file that the example gives this option.
    file: String,
}

impl Case {
    fn all() -> Vec<Self> {
        let verbs = FAMILIES.iter().flat_map(|it| it.verbs.iter().map(move |verb| (it, verb)));
        let cases = verbs.flat_map(|(family, verb)| {
            let products = verb.products.iter().copied().map(Some).chain([None]);
            products.map(move |product| Self::new(family, verb, product))
        });
        cases.collect()
    }

    fn new(family: &Family, verb: &Declaration, product: Option<Product>) -> Self {
        let option = format!("--{}", product.map_or("output", Product::option));
        // Only a named algorithm has a trace.
        let example = verb.examples.iter().find(|example| example.contains("--algorithm "));
        let example = example.unwrap_or(&verb.examples[0]);
        let mut words = shlex::split(example).unwrap().into_iter().peekable();
        let input: Vec<_> =
            std::iter::from_fn(|| words.next_if(|it| !it.starts_with("--"))).collect();
        let (mut options, mut file) = (String::new(), "old".to_owned());
        while let Some(word) = words.next() {
            match word {
                _ if word == option => file = words.next().unwrap(),
                _ if OUTPUT_OPTIONS.contains(&word.as_str()) => drop(words.next()),
                _ => options += &format!(" {}", shlex::try_quote(&word).unwrap()),
            }
        }
        let input = verb.input.map(|_| shlex::try_quote(&input.join(" ")).unwrap().into_owned());
        let verb = family.words(verb);
        Self { verb, option, product, input, options, file }
    }

    fn input(&self) -> &str {
        self.input.as_deref().unwrap_or_default()
    }

    fn line(&self, inputs: &str, file: &str) -> String {
        format!("{} {inputs}{} {} {file}", self.verb, self.options, self.option)
    }

    fn desk(&self) -> Desk {
        let desk = Desk::furnished();
        desk.write(&self.file, OLD);
        desk
    }

    fn is_kept(&self, desk: &Desk) -> bool {
        std::fs::read(desk.path(&self.file)).unwrap() == OLD.as_bytes()
    }

    /// Sends `signal` to a run that has begun and cannot end, and gives the exit code.
    fn stop(&self, desk: &Desk, signal: &str) -> i32 {
        let Some(input) = &self.input else {
            let line = format!("{} {} {}", self.verb, self.option, self.file);
            let endless = ENDLESS.iter().find(|it| line.starts_with(it.0)).expect(&line).1;
            let child = desk.command(&format!("{line} {endless}")).spawn().unwrap();
            std::thread::sleep(std::time::Duration::from_millis(50));
            return signalled(child, signal).code;
        };
        let is_for_many = self.product.is_none_or(Product::is_shared);
        let inputs = if is_for_many { format!("{input} {input} -") } else { format!("{input} -") };
        let mut line = self.line(&inputs, &self.file);
        // Several pages or puzzles cannot share standard output.
        if self.product == Some(Product::Table) && self.verb.starts_with("nonogram") {
            line += " --json";
        }
        let mut child = desk.command(&line).spawn().unwrap();
        // No pipe holds as much, so the command has come to its last input when this returns.
        child.stdin.as_mut().unwrap().write_all(&vec![b'\n'; 2 << 20]).expect(&line);
        if is_for_many {
            wait_until(|| desk.count_lines(&format!("{}.partial", self.file)) >= 3);
        }
        signalled(child, signal).code
    }
}

#[test]
fn an_existing_output_survives_an_interruption() {
    // One tree is made too quickly to be interrupted, and several cannot share a picture.
    let is_too_quick = |case: &Case| case.verb == "tree generate" && case.option == "--svg";
    for case in Case::all().into_iter().filter(|case| !is_too_quick(case)) {
        for signal in ["INT", "KILL"] {
            let desk = case.desk();
            let code = case.stop(&desk, signal);
            assert!([130, -1].contains(&code), "{} ended with {code}", case.line("", ""));
            assert!(case.is_kept(&desk), "{} after {signal}", case.line("", ""));
        }
    }
}

#[test]
fn an_existing_output_survives_a_missing_input() {
    for case in Case::all().iter().filter(|case| case.input.is_some()) {
        for inputs in ["mnay.txt", "puzles/", &format!("{} mnay.txt", case.input())] {
            let (desk, line) = (case.desk(), case.line(inputs, &case.file));
            let (before, ran) = (desk.names("."), desk.run(&line));
            assert!(ran.code == 2 && ran.err.contains("no such file"), "{line}: {ran:?}");
            assert!(case.is_kept(&desk) && desk.names(".") == before, "{line}");
        }
    }
}

#[test]
fn an_existing_output_survives_a_failed_write_and_yields_to_a_whole_one() {
    for case in Case::all() {
        let (desk, line) = (case.desk(), case.line(case.input(), &case.file));
        let ran = desk.run_with_room(0, &line);
        assert!(ran.code == 4 && ran.err.contains("cannot write"), "{line}: {ran:?}");
        assert!(case.is_kept(&desk), "{line}");
        let ran = desk.run(&line);
        assert!(ran.code <= 1 && !case.is_kept(&desk), "{line}: {ran:?}");
        let strays: Vec<_> =
            desk.names(".").into_iter().filter(|it| it.contains(&case.file)).collect();
        assert_eq!(strays, [case.file]);
    }
}

#[test]
fn a_suffix_chooses_its_format_or_is_refused_with_those_that_can_be_had() {
    let has_format = |suffix: &str, bytes: &[u8]| match suffix {
        "pdf" => bytes.starts_with(b"%PDF-"),
        "svg" => bytes.starts_with(b"<svg"),
        "xml" => bytes.starts_with(b"<?xml"),
        "json" => bytes.starts_with(b"{"),
        "csv" => bytes.split(|&byte| byte == b'\n').next().unwrap().contains(&b','),
        _ => ![b"%P", b"<s", b"<?", b"{\""].iter().any(|start| bytes.starts_with(*start)),
    };
    for case in Case::all() {
        let desk = Desk::furnished();
        let refusal = desk.run(&case.line(case.input(), "new.png"));
        assert!(refusal.code == 2 && !desk.path("new.png").exists(), "{refusal:?}");
        let listed = refusal.err.split_once("expected").expect(&refusal.err).1;
        for suffix in ["pdf", "svg", "xml", "json", "csv", "txt"] {
            let file = format!("new.{suffix}");
            let line = case.line(case.input(), &file);
            let ran = desk.run(&line);
            match std::fs::read(desk.path(&file)) {
                Ok(bytes) => assert!(has_format(suffix, &bytes), "{line}"),
                Err(_) => {
                    assert!(ran.code == 2 && ran.err.contains("expected ."), "{line}: {ran:?}")
                }
            }
            assert_eq!(desk.path(&file).exists(), listed.contains(&file[3..]), "{line}: {listed}");
        }
    }
}

#[test]
fn every_verb_has_a_table_with_a_row_for_each_answer() {
    let verbs = FAMILIES.iter().flat_map(|it| &it.verbs);
    assert!(verbs.clone().all(|verb| verb.products.iter().any(|it| it.option() == "csv")));

    let desk = Desk::new();
    desk.write("=1+1", "1 1 2 0\n");
    desk.run("tiles solve '1 2 0 3' '2 1 3 0' =1+1 --csv rows.csv");
    let table = desk.read("rows.csv");
    let rows: Vec<_> = table.lines().collect();
    assert!(rows[0].starts_with("source,index,title,status,reason,moves,length,"), "{table}");
    assert!(rows[0].ends_with(",expanded,generated,seconds,message"), "{table}");
    assert!(rows[1].starts_with("1 2 0 3,1,,solved,,[3],1,"), "{table}");
    assert!(rows[2].starts_with("2 1 3 0,1,,unsolvable,parity,,,"), "{table}");
    assert!(rows[3].starts_with("'=1+1,1,,invalid,") && rows.len() == 4, "{table}");

    desk.run("frogs count 1..2 --csv sizes.csv");
    assert!(desk.read("sizes.csv").lines().nth(2).unwrap().starts_with("1..2,1,,done,,2,30,8,30,"));
}

#[test]
fn the_place_of_an_error_is_not_tabled_as_a_column_to_play() {
    let desk = Desk::new();
    desk.write("games.txt", "4455\n49\n");
    for verb in ["hint", "move", "analyze"] {
        desk.run(&format!("connect4 {verb} games.txt --csv {verb}.csv"));
        let table = desk.read(&format!("{verb}.csv"));
        let row = table.lines().nth(2).unwrap().strip_prefix("games.txt,2,,invalid,").unwrap();
        assert!(row.trim_start_matches(',').starts_with("0,0,"), "{table}");
    }
}
