//! How data travels to the page: whole numbers as zigzag varints, in zlib-compressed blobs.
//!
//! `page/blobs.js` is the reader.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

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
}

/// The page's compressed data. The page unpacks a blob only when it needs it.
#[derive(Default)]
pub struct Blobs(Vec<Vec<u8>>);

impl Blobs {
    /// Returns the number by which the page finds it.
    pub fn add(&mut self, bytes: &[u8]) -> usize {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
        self.0.push(encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail"));
        self.0.len() - 1
    }

    pub fn packed(&self) -> &[Vec<u8>] {
        &self.0
    }
}

/// A length as a whole number of `1 / precision` cells.
pub fn fixed(length: f32, precision: u32) -> i64 {
    (f64::from(length) * f64::from(precision)).round() as i64
}
