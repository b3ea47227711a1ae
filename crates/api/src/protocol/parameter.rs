//! An option as its struct's schema describes it. Flags, Python's keywords and the checks of a request
//! all come from this.
//!
//! Besides the standard keywords, an option's schema may have these:
//!
//! | Keyword | Meaning |
//! |---|---|
//! | `x-conflicts`, `x-requires` | The options that must not, or must, be given with it |
//! | `x-alias` | Another name of its flag |
//! | `x-bare` | The value of its flag when that stands alone. Any other value follows `=` |
//! | `x-hyphen` | Its value may begin with a hyphen |
//! | `x-python` | If `false`, Python has no such keyword |

use schemars::generate::{Contract, SchemaSettings};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

use super::product::Product;

/// The part of a call that an option belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The verb's own struct.
    Verb,
    /// It asks for this file.
    Product(Product),
    /// [`LimitOptions`](super::LimitOptions).
    Limits,
}

/// How an option's value is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It is on or off.
    Switch,
    /// Several values, with commas between them.
    List,
    /// The name of a file, which a stranger's request may not give.
    File,
    /// See [`SecondInput`](super::SecondInput).
    SecondInput,
    /// One value.
    Value,
}

/// One option.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the types say what the fields are")]
pub struct Parameter {
    /// Its name in a request.
    pub name: String,
    pub group: Group,
    pub kind: Kind,
    pub is_required: bool,
    pub schema: Value,
}

/// The schema that `make` gives, with no references in it.
pub fn inlined_schema(make: fn(&mut SchemaGenerator) -> Schema, contract: Contract) -> Value {
    let mut settings = SchemaSettings::draft2020_12();
    (settings.inline_subschemas, settings.contract) = (true, contract);
    make(&mut settings.into_generator()).to_value()
}

impl Parameter {
    /// The fields of `T`, in their order.
    pub fn all<T: JsonSchema>(group: Group) -> Vec<Self> {
        Self::of_schema(inlined_schema(T::json_schema, Contract::Deserialize), group)
    }

    pub(crate) fn of_schema(mut object: Value, group: Group) -> Vec<Self> {
        let Value::Object(properties) = object["properties"].take() else { return Vec::new() };
        let parameter = |(name, mut schema): (String, Value)| {
            let kind = match schema["format"].as_str() {
                Some("file" | "checkpoint") => Kind::File,
                Some("second-input") => Kind::SecondInput,
                _ if schema["type"] == "boolean" => Kind::Switch,
                _ if schema.get("items").is_some() => Kind::List,
                _ => Kind::Value,
            };
            if kind == Kind::List {
                schema["type"] = json!(["array", "string", "null"]);
            }
            if schema["format"] == "uint32" && schema["maximum"].is_null() {
                schema["maximum"] = u32::MAX.into();
            }
            let is_required = !matches!(kind, Kind::Switch | Kind::List)
                && words(&object["required"]).any(|it| it == name);
            Self { name, group, kind, is_required, schema }
        };
        properties.into_iter().map(parameter).collect()
    }

    /// The switch by which a request asks for `product`.
    pub fn of_product(product: Product) -> Self {
        let help = format!("Put {} in `files[\"{}\"]`", product.content(), product.file_name());
        Self {
            name: product.option().to_owned(),
            group: Group::Product(product),
            kind: Kind::Switch,
            is_required: false,
            // An answer in Python draws itself.
            schema: json!({"description": help, "type": "boolean", "x-python": product != Product::Svg}),
        }
    }

    /// Whether it names a file that the verb both reads and rewrites, to go on after a kill.
    pub fn is_checkpoint(&self) -> bool {
        self.schema["format"] == "checkpoint"
    }

    /// The text, or the list of texts, under one of its schema's keywords.
    pub fn words(&self, keyword: &str) -> impl Iterator<Item = &str> {
        words(&self.schema[keyword])
    }

    /// Its named values, each with its help if it has any.
    pub fn values(&self) -> Vec<(&str, Option<&str>)> {
        fn within(schema: &Value) -> Vec<(&str, Option<&str>)> {
            let parts = ["anyOf", "oneOf"].map(|key| schema[key].as_array()).into_iter().flatten();
            let own = words(&schema["const"]).map(|it| (it, schema["description"].as_str()));
            let listed = words(&schema["enum"]).map(|it| (it, None));
            own.chain(listed).chain(parts.flatten().flat_map(within)).collect()
        }
        within(&self.schema)
    }
}

fn words(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().into_iter().flatten().chain([value]).filter_map(Value::as_str)
}
