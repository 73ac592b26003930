//! One part of a saved fight, with its checksum. The parts point at one another, so an edited one cannot be trusted.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned, ser::Error};
use serde_json::value::RawValue;

use super::history::Damaged;

/// The JSON `{"sum": CHECKSUM, "data": VALUE}`, kept as text until it is opened.
#[derive(Debug)]
pub(crate) struct Sealed(String);

impl Sealed {
    pub(super) fn of(value: &impl Serialize) -> Self {
        let data = serde_json::to_string(value).unwrap_or_default();
        Self(format!(r#"{{"sum":"{}","data":{data}}}"#, checksum(&data)))
    }

    pub(super) fn open<T: DeserializeOwned>(&self) -> Result<T, Damaged> {
        let data = self.checked_data().ok_or(Damaged::Edited)?;
        Ok(serde_json::from_str(data)?)
    }

    /// The value is cut out by its place, since parsing to find its end would double the time to open a long fight.
    fn checked_data(&self) -> Option<&str> {
        let (head, rest) = self.0.split_once(r#""data""#)?;
        let data = rest.trim().strip_prefix(':')?.strip_suffix('}')?;
        head.contains(&checksum(data)).then_some(data)
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

/// FNV-1a, without the white space that a tool may have added or taken away.
fn checksum(text: &str) -> String {
    let mut sum: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
        sum = (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{sum:016x}")
}

impl From<String> for Sealed {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl Serialize for Sealed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json: &RawValue = serde_json::from_str(&self.0).map_err(S::Error::custom)?;
        json.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sealed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(deserializer)?;
        Ok(Self(Box::<str>::from(json).into()))
    }
}
