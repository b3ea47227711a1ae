//! An answer as a line of a `.partial` file: its JSON object, with one more field at the end for all else
//! that the command makes of it. `docs/formats.md` has the layout.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Answer, Comparison, Document, Reply, Standing, Status, Text};

const FIELD: &str = ",\"resume\":";

#[derive(Serialize, Deserialize)]
struct Resume<'a> {
    key: Cow<'a, str>,
    standing: Standing,
    text: Cow<'a, Text>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pictures: Cow<'a, BTreeMap<String, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    document: Option<Cow<'a, Document>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<Cow<'a, Comparison>>,
}

#[derive(Deserialize)]
struct Line<'a> {
    status: Status,
    source: String,
    index: usize,
    title: Option<String>,
    #[serde(borrow)]
    resume: &'a RawValue,
}

impl Answer {
    /// The line that [`restore`](Self::restore) reads. `key` says which puzzle it answers.
    pub fn save(&self, key: &str) -> Vec<u8> {
        let resume = Resume {
            key: key.into(),
            standing: self.standing(),
            text: Cow::Borrowed(self.text()),
            pictures: Cow::Borrowed(&self.pictures),
            document: self.document().map(Cow::Borrowed),
            comparison: self.comparison().map(Cow::Borrowed),
        };
        let mut line = serde_json::to_vec(self).expect("an answer is JSON");
        line.pop();
        line.extend(FIELD.as_bytes());
        serde_json::to_writer(&mut line, &resume).expect("drawings and tables are JSON");
        line.extend(b"}\n");
        line
    }

    /// The answer in `line` and its key, unless the line is damaged.
    pub fn restore(line: &str) -> Option<(String, Self)> {
        let Line { status, source, index, title, resume } = serde_json::from_str(line).ok()?;
        let object =
            line.trim_end().strip_suffix('}')?.strip_suffix(resume.get())?.strip_suffix(FIELD)?;
        let Resume { key, standing, text, pictures, document, comparison } =
            serde_json::from_str(resume.get()).ok()?;
        let reply = Reply {
            is_error: false,
            text: text.into_owned(),
            document: document.map(Cow::into_owned),
            comparison: comparison.map(Cow::into_owned),
            ..Reply::new(status, standing, String::new())
        };
        let mut answer = Self::new(reply, source.into(), index, title, Duration::ZERO);
        answer.pictures = pictures.into_owned();
        answer.saved = Some(RawValue::from_string(format!("{object}}}")).ok()?);
        Some((key.into_owned(), answer))
    }
}

/// A `Stop` by its name as a `reason`. The search library knows nothing of JSON.
pub(crate) mod stop {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use unriddle_search::Stop;

    use crate::reply::stop_name;

    pub(crate) fn serialize<S: Serializer>(stop: &Stop, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(stop_name(*stop))
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Stop, D::Error> {
        let name = String::deserialize(from)?;
        let mut all = [Stop::Time, Stop::Nodes, Stop::Memory, Stop::GaveUp].into_iter();
        all.find(|&stop| stop_name(stop) == name).ok_or_else(|| Error::custom("no such reason"))
    }
}

/// `Stats` as the expanded nodes, the generated ones and the most states.
pub(crate) mod stats {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use unriddle_search::Stats;

    pub(crate) fn serialize<S: Serializer>(stats: &Stats, to: S) -> Result<S::Ok, S::Error> {
        [stats.expanded, stats.generated, stats.peak_states].serialize(to)
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Stats, D::Error> {
        let mut stats = Stats::default();
        [stats.expanded, stats.generated, stats.peak_states] = Deserialize::deserialize(from)?;
        Ok(stats)
    }
}
