//! The name of a room, and the secret of a seat. Both are written in hexadecimal.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use starboard_catalog::as_text;

/// A room's name, of 48 random bits. Whoever knows it may watch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomId(pub [u8; 6]);

/// A seat's secret, of 128 random bits. Whoever knows it may play that seat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret(pub [u8; 16]);

/// Hides the secret, so that it cannot end up in a log.
impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

macro_rules! in_hexadecimal {
    ($name:ident, $fault:literal) => {
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&hex::encode(self.0))
            }
        }

        impl FromStr for $name {
            type Err = &'static str;

            fn from_str(text: &str) -> Result<$name, &'static str> {
                let mut id = $name(Default::default());
                hex::decode_to_slice(text, &mut id.0).map_err(|_| $fault)?;
                Ok(id)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                as_text::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$name, D::Error> {
                as_text::deserialize(deserializer)
            }
        }
    };
}

in_hexadecimal!(RoomId, "the game's name is cut short or mistyped");
in_hexadecimal!(Secret, "the seat's secret is cut short or mistyped");
