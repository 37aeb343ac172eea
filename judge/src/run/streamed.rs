//! Reads one outcome of a report from a stream, so that a large report's text is never held whole.

use crate::catalog;
use crate::problem::{Outcome, TestResult};
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;

pub struct Streamed(pub Outcome);

impl<'de> Deserialize<'de> for Streamed {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Streamed, D::Error> {
        input.deserialize_map(Fields)
    }
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Streamed;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a result")
    }

    /// What kind of problem it is shows only at the end, so all but the tests is read again then.
    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Streamed, A::Error> {
        let (mut rest, mut tests) = (Vec::from(b"{"), Vec::<TestResult>::new());
        while let Some(key) = fields.next_key::<String>()? {
            if key == "tests" {
                tests = fields.next_value()?;
                continue;
            }
            rest.extend((rest.len() > 1).then_some(b','));
            serde_json::to_writer(&mut rest, &key).map_err(Error::custom)?;
            rest.push(b':');
            fields.next_value_seed(CopyTo(&mut rest))?;
        }
        rest.push(b'}');
        let stated = catalog::read_stated_outcome(&String::from_utf8_lossy(&rest));
        drop(rest);
        Ok(Streamed(Outcome { tests: tests.into(), ..stated.map_err(Error::custom)? }.with_tests()))
    }
}

struct CopyTo<'a>(&'a mut Vec<u8>);

impl<'de> DeserializeSeed<'de> for CopyTo<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        serde_transcode::transcode(input, &mut serde_json::Serializer::new(self.0))
            .map_err(Error::custom)
    }
}
