//! Every request and answer as an OpenAPI 3.1 document. Python's functions and the page's types are
//! generated from it.
//!
//! A family's schemas are called `FAMILY.Name`. A request's `x-answer` is the schema of its answer, and its
//! `x-examples` are what follows the verb in typical commands. The options that name a file are no part of a
//! request, and stand in `x-local`.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::engine::Declaration;
use crate::families::{FAMILIES, Family, HeuristicCheck, Step};
use crate::protocol::{
    Comparison, Head, Identity, Invalid, Kind, Parameter, Progress, Refusal, Tail,
};

const SCHEMAS: &str = "#/components/schemas/";

/// The fields of every answer. One that a limit or a failed check has cut short may have no others.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "an answer's parts are written one after another")]
struct Answer {
    #[schemars(flatten)]
    identity: Identity,
    #[schemars(flatten)]
    head: Head,
    #[schemars(flatten)]
    tail: Tail,
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("{SCHEMAS}{name}")})
}

fn generator() -> SchemaGenerator {
    let mut settings = SchemaSettings::draft2020_12().for_serialize();
    settings.definitions_path = SCHEMAS.into();
    settings.into_generator()
}

/// The document.
pub fn document() -> Value {
    let mut shared = generator();
    shared.subschema_for::<Answer>();
    shared.subschema_for::<Comparison>();
    shared.subschema_for::<HeuristicCheck>();
    shared.subschema_for::<Step>();
    shared.subschema_for::<Invalid>();
    shared.subschema_for::<Progress>();
    shared.subschema_for::<Refusal>();
    let shared = shared.take_definitions(true);
    let (mut schemas, mut requests, mut answers) = (shared.clone(), Vec::new(), Vec::new());
    for family in FAMILIES.iter() {
        for (verb, answer) in family.verbs.iter().zip(add_answers(family, &shared, &mut schemas)) {
            let words = verb.name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]);
            let name = format!("{}.{}", family.name, words.collect::<String>());
            schemas.insert(format!("{name}Options"), options(verb.parameters()));
            schemas.insert(format!("{name}Request"), request(family, verb, &name, &answer));
            requests.push(reference(&format!("{name}Request")));
            answers.extend((!answers.contains(&answer)).then_some(answer));
        }
    }
    for name in answers.iter().map(String::as_str).chain(["Invalid"]) {
        schemas[name]["allOf"] = json!([reference("Answer")]);
    }
    let unfinished = json!({
        "description": "An answer that a limit or a failed check cut short before its verb had anything to say.",
        "allOf": [reference("Answer")],
        "properties": {"status": {"const": "stopped"}},
        "unevaluatedProperties": false,
    });
    schemas.insert("Unfinished".to_owned(), unfinished);
    let answers = answers.iter().map(String::as_str).chain(["Unfinished"]).map(reference);
    schemas.insert("Request".to_owned(), json!({"oneOf": requests}));
    schemas.insert("AnyAnswer".to_owned(), json!({"anyOf": answers.collect::<Vec<_>>()}));
    let tags = FAMILIES.iter().map(|it| json!({"name": it.name, "description": it.about}));
    json!({
        "openapi": "3.1.0",
        "info": {"title": "unriddle", "version": env!("CARGO_PKG_VERSION")},
        "tags": tags.collect::<Vec<_>>(),
        "paths": paths(),
        "components": {"schemas": schemas},
    })
}

/// Adds the schemas of a family's answers that are not `shared`, and gives the name of each verb's.
fn add_answers(
    family: &Family,
    shared: &Map<String, Value>,
    schemas: &mut Map<String, Value>,
) -> Vec<String> {
    fn rename(value: &mut Value, name: &dyn Fn(&str) -> String) {
        match value {
            Value::String(text) if text.starts_with(SCHEMAS) => {
                *text = format!("{SCHEMAS}{}", name(&text[SCHEMAS.len()..]))
            }
            Value::Array(items) => items.iter_mut().for_each(|it| rename(it, name)),
            Value::Object(members) => members.values_mut().for_each(|it| rename(it, name)),
            _ => {}
        }
    }
    let mut generator = generator();
    let answers: Vec<_> =
        family.verbs.iter().map(|verb| (verb.answer_schema)(&mut generator)).collect();
    let own = generator.take_definitions(true);
    let name = |bare: &str| {
        if shared.get(bare) == own.get(bare) {
            bare.to_owned()
        } else {
            format!("{}.{bare}", family.name)
        }
    };
    for (bare, mut schema) in own.clone() {
        rename(&mut schema, &name);
        schemas.insert(name(&bare), schema);
    }
    answers
        .iter()
        .filter_map(|it| it.get("$ref")?.as_str()?.strip_prefix(SCHEMAS))
        .map(name)
        .collect()
}

fn options(parameters: &[Parameter]) -> Value {
    let schemas = |is_local: bool| -> Map<_, _> {
        let chosen = parameters.iter().filter(|it| (it.kind == Kind::File) == is_local);
        chosen.map(|it| (it.name.clone(), it.schema.clone())).collect()
    };
    let required: Vec<_> =
        parameters.iter().filter(|it| it.is_required).map(|it| &it.name).collect();
    json!({"type": "object", "properties": schemas(false), "required": required, "additionalProperties": false, "x-local": schemas(true)})
}

fn request(family: &Family, verb: &Declaration, name: &str, answer: &str) -> Value {
    let mut required = vec!["family", "verb"];
    required.extend(verb.parameters().iter().any(|it| it.is_required).then_some("options"));
    let mut request = json!({
        "description": verb.about(),
        "type": "object",
        "properties": {
            "id": {"description": "Any value, which the answer repeats."},
            "family": {"const": family.name},
            "verb": {"const": verb.name},
            "options": reference(&format!("{name}Options")),
        },
        "required": required,
        "additionalProperties": false,
        "x-answer": reference(answer),
        "x-examples": verb.examples,
    });
    if let Some(input) = verb.input {
        let description = format!("The puzzle: {input}.");
        request["properties"]["input"] =
            json!({"description": description, "type": ["string", "array", "object", "number"]});
        request["properties"]["input_base64"] = json!({"description": "The puzzle's file.", "type": "string", "contentEncoding": "base64"});
        request["oneOf"] = json!([{"required": ["input"]}, {"required": ["input_base64"]}]);
    }
    request
}

fn paths() -> Value {
    const JSON: &str = "application/json";
    let any_of =
        |names: &[&str]| json!({"anyOf": names.iter().map(|it| reference(it)).collect::<Vec<_>>()});
    let body = |about: &str, kind: &str, schema: Value| json!({"description": about, "content": {kind: {"schema": schema}}});
    let refusal = |about| body(about, JSON, reference("Refusal"));
    let foreign = refusal("The `Host` or the `Origin` is foreign.");
    let post = |name: &str, summary: &str, kind: &str, lines: &[&str]| {
        let mut bad = body(
            "The input is bad, or a replayed move is illegal.",
            kind,
            any_of(&["Invalid", "Refusal"]),
        );
        bad["content"][JSON] = bad["content"][kind].clone();
        json!({"post": {
            "operationId": name,
            "summary": summary,
            "requestBody": {"required": true, "content": {JSON: {"schema": reference("Request")}}},
            "responses": {
                "200": body("There is an answer, if only that a limit came first.", kind, any_of(lines)),
                "400": bad,
                "403": foreign,
                "408": refusal("The body took too long to arrive."),
                "413": refusal("The body is too large."),
                "500": body("An answer failed its internal check, and was withheld.", kind, reference("Unfinished")),
                "503": refusal("The server is busy."),
            },
        }})
    };
    let streaming = "Answer a request in lines of JSON, each of which has the schema: progress, and last the answer.";
    json!({
        "/api/v1/run": post("run", "Answer a request.", JSON, &["AnyAnswer"]),
        "/api/v1/stream": post("stream", streaming, "application/x-ndjson", &["Progress", "AnyAnswer", "Invalid"]),
        "/api/v1/openapi.json": {"get": {
            "operationId": "schema",
            "summary": "Give this document.",
            "responses": {"200": body("The document.", JSON, json!({"type": "object"})), "403": foreign},
        }},
    })
}
