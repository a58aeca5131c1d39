//! The library's ids, as inspectors and saved scenes see them.

use bevy_reflect::{ReflectDeserialize, ReflectSerialize, reflect_remote};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use warpath::ClassId;

#[reflect_remote(ClassId)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[derive(Clone, Debug, PartialEq)]
pub struct ReflectedClassId;

impl Serialize for ReflectedClassId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ReflectedClassId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(|bits| Self(ClassId::from_bits(bits)))
    }
}
