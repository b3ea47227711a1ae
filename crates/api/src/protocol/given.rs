//! Options as they are given, and the deserialiser that reads them into a verb's struct.
//!
//! Each value is text, as in a query string, and its field's type says how to read it. So `7` and `"7"` are
//! the same, a board may be nested lists, and a flag's value is read exactly as a request's is. A field that
//! is a struct is a group of options that verbs share: `#[schemars(flatten)]` says so in the schema.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use serde::de::value::{Error, SeqDeserializer};
use serde::de::{DeserializeOwned, Error as _, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_json::value::RawValue;
use unriddle_text::{InputError, listed, quoted};

use super::parameter::{Group, Kind, Parameter};

/// The text of each option, by its name. One that is `None` is as if it were left out.
#[derive(Default)]
pub struct Given(pub BTreeMap<String, Option<String>>);

/// Who gives the options. The default is a stranger's request.
#[derive(Clone, Copy, Default)]
pub struct Caller {
    /// Whether errors name an option as a flag.
    pub uses_flags: bool,
    /// How to read a file, if options may name one.
    #[expect(clippy::type_complexity)]
    pub read_file: Option<fn(&Path) -> Result<Vec<u8>, InputError>>,
}

/// A string as it stands; a number or a list as it is written in JSON, so that it keeps all its digits.
pub fn as_text(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}

impl<'de> Deserialize<'de> for Given {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let values = BTreeMap::<String, Option<Box<RawValue>>>::deserialize(from)?.into_iter();
        Ok(Self(
            values.map(|(name, it)| (name.replace('-', "_"), it.as_deref().map(as_text))).collect(),
        ))
    }
}

impl Caller {
    fn spell(self, name: &str) -> String {
        if self.uses_flags { format!("--{}", name.replace('_', "-")) } else { format!("`{name}`") }
    }

    /// The error about the option `name`.
    pub fn error(self, name: &str, cause: impl std::fmt::Display) -> InputError {
        InputError::new(format!("option {}: {cause}", self.spell(name)))
    }
}

impl Given {
    fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_deref()
    }

    /// Whether the option is given, and not as a switch that is off.
    pub fn has(&self, name: &str) -> bool {
        self.text(name).is_some_and(|text| text != "false")
    }

    /// Refuses an option that is none of `parameters`, one that is missing, and two that conflict.
    pub fn check(&self, parameters: &[Parameter], caller: Caller) -> Result<(), InputError> {
        let open =
            parameters.iter().filter(|it| it.kind != Kind::File || caller.read_file.is_some());
        if let Some(name) = self.0.keys().find(|&name| open.clone().all(|it| it.name != *name)) {
            let (found, expected) = (quoted(name), listed(open.map(|it| &it.name), "or"));
            return Err(InputError::new(format!("found the option {found}; expected {expected}")));
        }
        let conflict = |other: &str| format!("it cannot be used with {}", caller.spell(other));
        let flaw = |it: &Parameter| match (self.text(&it.name), it.group) {
            (None, _) => it.is_required.then(|| "it is missing, and must be given".to_owned()),
            (Some("false"), _) if it.kind == Kind::Switch => None,
            (Some(text), Group::Product(_)) if text != "true" => {
                Some("it names no file here; give true, and it comes back in `files`".to_owned())
            }
            _ => match it.words("x-requires").find(|other| !self.has(other)) {
                Some(other) => Some(format!("it needs {}", caller.spell(other))),
                None => it.words("x-conflicts").find(|other| self.has(other)).map(conflict),
            },
        };
        parameters
            .iter()
            .try_for_each(|it| flaw(it).map_or(Ok(()), |cause| Err(caller.error(&it.name, cause))))
    }

    /// The struct whose fields are among `parameters`.
    pub fn read<T: DeserializeOwned>(
        &self,
        parameters: &[Parameter],
        caller: Caller,
    ) -> Result<T, InputError> {
        let last = Cell::new("");
        T::deserialize(Field { name: "", given: self, parameters, caller, last: &last })
            .map_err(|cause| caller.error(last.get(), cause))
    }
}

/// The deserialiser of one field.
#[derive(Clone, Copy)]
struct Field<'a> {
    name: &'static str,
    given: &'a Given,
    parameters: &'a [Parameter],
    caller: Caller,
    /// The option that was read last, which is the one that an error is about.
    last: &'a Cell<&'static str>,
}

impl<'a> Field<'a> {
    fn text(self) -> Option<&'a str> {
        self.last.set(self.name);
        self.given.text(self.name)
    }

    fn unexpected(self, expected: &str) -> Error {
        Error::custom(format!(
            "found {}; expected {expected}",
            quoted(self.text().unwrap_or_default())
        ))
    }

    /// No count reaches the end of a `usize`, even one of 32 bits, so a larger number means the same.
    fn whole_number(self) -> Result<u64, Error> {
        let is_usize = |it: &Parameter| it.name == self.name && it.schema["format"] == "uint";
        let most = if self.parameters.iter().any(is_usize) { usize::MAX as u64 } else { u64::MAX };
        Ok(self.number::<u64>("a whole number")?.min(most))
    }

    /// A number within the bounds that the schema sets.
    fn number<T: FromStr>(self, noun: &str) -> Result<T, Error> {
        let parameter = self.parameters.iter().find(|it| it.name == self.name);
        let [least, most] = ["minimum", "maximum"].map(|key| parameter?.schema[key].as_f64());
        let (text, least) = (self.text().unwrap_or_default(), least.unwrap_or(0.0));
        // JSON takes 2.0 for a whole number.
        let text = text.strip_suffix(".0").unwrap_or(text);
        let is_within =
            text.parse().is_ok_and(|it| (least..=most.unwrap_or(f64::MAX)).contains(&it));
        text.parse().ok().filter(|_| is_within).ok_or_else(|| match most {
            Some(most) => self.unexpected(&format!("{noun} from {least} to {most}")),
            None => self.unexpected(&format!("{noun}, {least} or more")),
        })
    }
}

impl IntoDeserializer<'_, Error> for Field<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Defines each `method(self, visitor, OTHER ARGUMENTS) => body` of a deserialiser.
macro_rules! methods {
    ($($method:ident($self:ident, $visitor:ident $(, $name:tt: $kind:ty)*) => $body:expr;)*) => {$(
        fn $method<V: Visitor<'de>>($self, $($name: $kind,)* $visitor: V) -> Result<V::Value, Error> {
            $body
        }
    )*};
}

impl<'de> Deserializer<'de> for Field<'_> {
    type Error = Error;

    methods! {
        deserialize_any(self, to) => to.visit_str(self.text().unwrap_or_default());
        deserialize_option(self, to) => if self.text().is_some() { to.visit_some(self) } else { to.visit_none() };
        deserialize_u8(self, to) => self.deserialize_u64(to);
        deserialize_u32(self, to) => self.deserialize_u64(to);
        deserialize_u64(self, to) => to.visit_u64(self.whole_number()?);
        deserialize_f64(self, to) => to.visit_f64(self.number("a number")?);
        deserialize_bool(self, to) => {
            to.visit_bool(self.text().map_or(Ok(false), str::parse).map_err(|_| self.unexpected("true or false"))?)
        };
        deserialize_seq(self, to) => {
            let split = |text: &str| text.split(',').map(str::to_owned).collect::<Vec<_>>();
            let items = self.text().map(|text| serde_json::from_str(text).unwrap_or_else(|_| split(text)));
            to.visit_seq(items.unwrap_or_default().into_deserializer())
        };
        deserialize_byte_buf(self, to) => {
            let read = self.caller.read_file.ok_or_else(|| self.unexpected("no file"))?;
            let name = self.text().unwrap_or_default();
            to.visit_byte_buf(read(name.as_ref()).map_err(|error| Error::custom(format!("{name}: {error}")))?)
        };
        deserialize_enum(self, to, _: &'static str, names: &'static [&'static str]) => {
            let name = names.iter().find(|it| self.text().is_some_and(|text| text.eq_ignore_ascii_case(it)));
            to.visit_enum(name.ok_or_else(|| self.unexpected(&listed(names, "or")))?.into_deserializer())
        };
        deserialize_struct(self, to, _: &'static str, names: &'static [&'static str]) => {
            to.visit_seq(SeqDeserializer::new(names.iter().map(|&name| Self { name, ..self })))
        };
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u16 f32 char str string bytes unit unit_struct newtype_struct tuple tuple_struct
        map identifier ignored_any
    }
}
