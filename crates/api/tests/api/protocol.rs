//! The reading of options, and the order of the layers.

use std::path::Path;

use serde_json::{Value, json};
use unriddle_api::families::FAMILIES;
use unriddle_api::protocol::{Caller, Given};

use crate::ask;

#[test]
fn a_fresh_seed_comes_from_the_host() {
    let answer = ask("tiles", "scramble", Value::Null, json!({"size": "3x3"}));
    assert_eq!(answer["seed"], "7");
}

#[test]
fn a_value_is_read_the_same_as_text_and_as_json() {
    let typed = json!({"algorithms": ["minimax", "alphabeta"], "depth": 2.0, "first_column": 0, "csv": false});
    let text =
        json!({"algorithms": "minimax,alphabeta", "depth": "2", "first-column": "0", "rows": null});
    let runs = |input, options| -> Vec<Value> {
        let answer = ask("connect4", "compare", input, options);
        let untimed = |run: &Value| {
            json!([run["algorithm"], run["column"], run["value"], run["stats"]["expanded"]])
        };
        answer["runs"].as_array().unwrap().iter().map(untimed).collect()
    };
    let from_json = runs(json!(33), typed);
    assert_eq!((from_json.len(), from_json), (4, runs(json!("33"), text)));
}

#[test]
fn a_bad_option_is_named_with_what_would_be_right() {
    for (verb, options, expected) in [
        (
            "evolve",
            json!({"guidance": 1.5}),
            "`guidance`: found `1.5`; expected a number from 0 to 1",
        ),
        (
            "evolve",
            json!({"guidance": "NaN"}),
            "`guidance`: found `NaN`; expected a number from 0 to 1",
        ),
        (
            "solve",
            json!({"threads": 0}),
            "`threads`: found `0`; expected a whole number, 1 or more",
        ),
        ("solve", json!({"fewest_moves": 1}), "`fewest_moves`: found `1`; expected true or false"),
        ("count", json!({"only": "all"}), "`only`: found `all`; expected positions or solutions"),
        ("compare", json!({"algorithms": ["bfs", "x"]}), "`algorithms`: found the algorithm `x`"),
        (
            "evolve",
            json!({"population": 1u64 << 32}),
            "expected a whole number from 1 to 4294967295",
        ),
        ("replay", json!({}), "`moves`: it is missing"),
        (
            "solve",
            json!({"setup": null}),
            "found the option `setup`; expected vacancy, symbols, goal,",
        ),
    ] {
        let answer = ask("peg", verb, json!("cross"), options);
        assert!(answer["error"].as_str().unwrap().contains(expected), "{answer}");
    }
    let error =
        |options| ask("nonogram", "solve", json!("[[1]] [[1]]"), options)["error"].to_string();
    assert!(error(json!({"list": 1})).contains("`list`: it needs `count`"));
    assert!(
        error(json!({"count": 1, "algorithm": "line"}))
            .contains("it cannot be used with `algorithm`")
    );
}

#[test]
fn every_named_value_in_the_schema_is_read_and_every_named_option_exists() {
    let mut tried = 0;
    for verb in FAMILIES.iter().flat_map(|family| &family.verbs) {
        let all = verb.parameters();
        for option in all {
            let items = option.schema["items"]["examples"].as_array().into_iter().flatten();
            let named = option.values().into_iter().map(|it| it.0).chain(option.words("examples"));
            for value in named.chain(items.filter_map(Value::as_str)) {
                let required = all
                    .iter()
                    .filter(|it| it.is_required)
                    .map(|it| (it.name.clone(), Some("1".to_owned())));
                let given = Given(
                    required.chain([(option.name.clone(), Some(value.to_owned()))]).collect(),
                );
                let error = verb.call(&given, Caller::default()).err();
                assert_eq!(error, None, "{} {value}", verb.name);
                tried += 1;
            }
            for other in option.words("x-conflicts").chain(option.words("x-requires")) {
                assert!(all.iter().any(|it| it.name == other), "{} names {other}", option.name);
            }
        }
    }
    assert!(tried > 300, "{tried}");
}

#[test]
fn no_layer_imports_one_above_it_or_asks_the_system_for_anything() {
    fn sources(path: &Path) -> String {
        match path.read_dir() {
            Ok(entries) => entries.map(|it| sources(&it.unwrap().path())).collect(),
            Err(_) => std::fs::read_to_string(path).unwrap(),
        }
    }
    let layers = ["protocol", "present", "engine", "families", "request.rs", "openapi.rs"];
    for (place, layer) in layers.iter().enumerate() {
        let text = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        let above =
            layers[place + 1..].iter().map(|it| format!("crate::{}", it.trim_end_matches(".rs")));
        let system =
            ["std::fs", "std::env", "std::thread", "Instant", "SystemTime"].map(String::from);
        assert_eq!(above.chain(system).find(|it| text.contains(it)), None, "in {layer}");
    }
}
