//! Typed arrays and NumPy arrays.

use bytemuck::{NoUninit, pod_read_unaligned};
use warpath::{ClassId, UnitId, UnitState};

use crate::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    U8,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Element {
    pub const ALL: [Self; 7] = [Self::U8, Self::I32, Self::U32, Self::I64, Self::U64, Self::F32, Self::F64];

    /// Its size in bytes, its typed array, and its NumPy type.
    const fn facts(self) -> (usize, &'static str, &'static str) {
        match self {
            Self::U8 => (1, "Uint8Array", "uint8"),
            Self::I32 => (4, "Int32Array", "int32"),
            Self::U32 => (4, "Uint32Array", "uint32"),
            Self::I64 => (8, "BigInt64Array", "int64"),
            Self::U64 => (8, "BigUint64Array", "uint64"),
            Self::F32 => (4, "Float32Array", "float32"),
            Self::F64 => (8, "Float64Array", "float64"),
        }
    }

    pub const fn size(self) -> usize {
        self.facts().0
    }

    pub fn typed_array(self) -> &'static str {
        self.facts().1
    }

    pub fn dtype(self) -> &'static str {
        self.facts().2
    }
}

pub struct Array<'a> {
    pub element: Element,
    /// The length of a row, if it has two dimensions. JavaScript's arrays are flat.
    pub width: Option<usize>,
    /// It lies in the simulation's own memory, so a view of it outlasts the call.
    pub is_lent: bool,
    bytes: Box<dyn AsRef<[u8]> + Send + Sync + 'a>,
}

impl<'a> Array<'a> {
    pub fn new(element: Element, width: Option<usize>, bytes: impl AsRef<[u8]> + Send + Sync + 'a) -> Self {
        Self { element, width, is_lent: false, bytes: Box::new(bytes) }
    }

    pub(crate) fn of<T: Packed>(bytes: impl AsRef<[u8]> + Send + Sync + 'a) -> Self {
        Self::new(T::ELEMENT, Some(size_of::<T>() / T::ELEMENT.size()).filter(|&width| width > 1), bytes)
    }

    pub fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    /// Row after row.
    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = Value<'static>> {
        self.bytes().chunks_exact(self.element.size()).map(|bytes| match self.element {
            Element::U8 => Value::Number(bytes[0].into()),
            Element::I32 => Value::Number(pod_read_unaligned::<i32>(bytes).into()),
            Element::U32 => Value::Number(pod_read_unaligned::<u32>(bytes).into()),
            Element::I64 => Value::from(pod_read_unaligned::<i64>(bytes)),
            Element::U64 => Value::Id(pod_read_unaligned(bytes)),
            Element::F32 => Value::Number(pod_read_unaligned::<f32>(bytes).into()),
            Element::F64 => Value::Number(pod_read_unaligned(bytes)),
        })
    }
}

impl From<i64> for Value<'_> {
    fn from(number: i64) -> Self {
        u64::try_from(number).map_or(Self::Number(number as f64), Self::Id)
    }
}

/// What an array's rows can be.
pub(crate) trait Packed: NoUninit + Send + Sync {
    const ELEMENT: Element;
}

macro_rules! packed {
    ($($element:ident: $($row:ty),*;)*) => {
        $($(impl Packed for $row {
            const ELEMENT: Element = Element::$element;
        })*)*
    };
}

packed! {
    U8: u8, UnitState;
    I32: i32;
    U32: u32;
    U64: u64, UnitId, ClassId;
    F32: f32, [f32; 2], [f32; 3];
}

/// A result that becomes an array of the script's own.
pub(crate) struct Column<T>(pub Vec<T>);

impl<T: Packed> AsRef<[u8]> for Column<T> {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

pub(crate) fn column<T>(values: impl IntoIterator<Item = T>) -> Column<T> {
    Column(values.into_iter().collect())
}
