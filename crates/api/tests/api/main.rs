//! The engine on a host of its own.

mod certificates;
mod protocol;
mod twins;

use serde_json::{Value, json};
use unriddle_api::engine::{Engine, Host, Setting};
use unriddle_api::protocol::LimitOptions;
use unriddle_api::request::Request;

fn ask(family: &str, verb: &str, input: Value, options: Value) -> Value {
    let host = Host {
        threads: 1,
        memory: 1 << 26,
        cache_folder: None,
        read_file: |_| Ok(None),
        write_file: |_, _| Err(std::io::ErrorKind::Unsupported.into()),
        entropy: || 7,
    };
    let request = json!({"family": family, "verb": verb, "input": input, "options": options});
    let engine = Engine::new(host, LimitOptions::default());
    Request::alone(request.to_string().into())
        .answer(&engine, &Setting::default())
        .json()
        .parse()
        .unwrap()
}
