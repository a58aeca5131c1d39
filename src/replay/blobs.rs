//! How data travels to the page: whole numbers as zigzag varints, in zlib-compressed blobs.
//!
//! `page/blobs.js` is the reader.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;

/// Higher levels take much longer and save little.
const COMPRESSION_LEVEL: u32 = 4;

/// A growing list of whole numbers, in which small ones take one byte.
#[derive(Default)]
pub struct Numbers(Vec<u8>);

impl Numbers {
    pub fn push(&mut self, number: i64) {
        let mut zigzag = ((number << 1) ^ (number >> 63)) as u64;
        while zigzag >= 0x80 {
            self.0.push(zigzag as u8 | 0x80);
            zigzag >>= 7;
        }
        self.0.push(zigzag as u8);
    }

    pub fn push_count(&mut self, count: usize) {
        self.push(count as i64);
    }

    /// Each number as its difference from the one before.
    pub fn of_differences(numbers: impl Iterator<Item = i64>) -> Self {
        let (mut list, mut last) = (Self::default(), 0);
        for number in numbers {
            list.push(number - last);
            last = number;
        }
        list
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn pack(&self) -> Blob {
        Blob::pack(&self.0)
    }
}

/// Compressed bytes. The page unpacks a blob only when it needs it.
pub struct Blob(Vec<u8>);

impl Blob {
    pub fn pack(bytes: &[u8]) -> Self {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(COMPRESSION_LEVEL));
        Self(encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail"))
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }
}

/// The blobs of one page, as base64.
#[derive(Default)]
pub struct Blobs(Vec<String>);

impl Blobs {
    /// Returns the number by which the page finds it.
    pub fn add(&mut self, blob: &Blob) -> usize {
        self.0.push(STANDARD.encode(&blob.0));
        self.0.len() - 1
    }

    pub fn texts(&self) -> &[String] {
        &self.0
    }
}

/// Where a value is in a short list, which it joins if it is new.
pub fn intern<T: PartialEq>(list: &mut Vec<T>, value: T) -> i64 {
    let index = list.iter().position(|known| *known == value).unwrap_or_else(|| {
        list.push(value);
        list.len() - 1
    });
    index as i64
}

/// A length as a whole number of `1 / precision` cells.
pub fn fixed(length: f32, precision: u32) -> i64 {
    (f64::from(length) * f64::from(precision)).round() as i64
}
