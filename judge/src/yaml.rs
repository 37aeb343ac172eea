//! Reads YAML files, and the values that the format lets be written in several ways.

use crate::error::{Error, Result};
use crate::text::one_line;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::fmt;

/// A file with nothing in it gives the defaults.
pub fn read<T: DeserializeOwned + Default>(name: &str, text: &str) -> Result<T> {
    // A constant `YES` or a label `N` is a word.
    let options = serde_saphyr::options! { strict_booleans: true };
    match serde_saphyr::from_str_with_options::<Option<T>>(text, options) {
        Ok(value) => Ok(value.unwrap_or_default()),
        Err(cause) => {
            let cause = one_line(cause.without_snippet().to_string());
            Err(Error::Input(format!("{}: {cause}", one_line(name))))
        }
    }
}

/// A single value, a list, or either for each of some names.
#[derive(Clone, Debug)]
pub enum Words {
    Line(String),
    List(Vec<String>),
    ByName(BTreeMap<String, Words>),
}

impl Default for Words {
    fn default() -> Words {
        Words::List(Vec::new())
    }
}

impl Words {
    pub fn line(&self) -> Option<&str> {
        if let Words::Line(line) = self { Some(line) } else { None }
    }

    pub fn get(&self, name: &str) -> Option<&Words> {
        if let Words::ByName(all) = self { all.get(name) } else { None }
    }

    /// The words of a line or a list.
    pub fn split(&self) -> Vec<String> {
        match self {
            Words::Line(line) => line.split_whitespace().map(str::to_owned).collect(),
            Words::List(words) => words.clone(),
            Words::ByName(_) => self.get("flags").map(Words::split).unwrap_or_default(),
        }
    }

    /// Those for one program. A map is by program, or has a `name` and its `flags`.
    pub fn for_program(&self, name: &str) -> Vec<String> {
        let Words::ByName(all) = self else { return self.split() };
        let is_meant = |key: &str| key == name || key.rsplit_once('.').unzip().0 == Some(name);
        let own = match self.get("name").and_then(Words::line).zip(self.get("flags")) {
            Some((named, flags)) => is_meant(named).then_some(flags),
            None => all.iter().find(|(key, _)| is_meant(key)).map(|(_, words)| words),
        };
        own.map(Words::split).unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Words, D::Error> {
        input.deserialize_any(AnyShape)
    }
}

/// Unlike an untagged enum, this leaves `05` in a list as it is written.
struct AnyShape;

impl<'de> de::Visitor<'de> for AnyShape {
    type Value = Words;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a value, a list or a map")
    }

    fn visit_str<E>(self, line: &str) -> Result<Words, E> {
        Ok(Words::Line(line.into()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Words, E> {
        Ok(Words::Line(value.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Words, E> {
        Ok(Words::Line(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Words, E> {
        Ok(Words::Line(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Words, E> {
        Ok(Words::Line(format!("{number:?}")))
    }

    fn visit_unit<E>(self) -> Result<Words, E> {
        Ok(Words::default())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Words, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Words::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Words, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(entries)).map(Words::ByName)
    }
}
