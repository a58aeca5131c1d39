//! Snapshots whose checksums are right and whose contents may be anything. The fuzzer uses this too.

use warpath::{Config, Order, Result, Sim};

pub const HEADER: usize = 36;

/// `bytes` under a header that fits them, of version 1 or 2 if theirs says so and else of version 3.
pub fn resealed(bytes: &[u8]) -> Vec<u8> {
    let body = bytes.get(HEADER..).unwrap_or_default();
    let version =
        bytes.get(8).map(|&version| u32::from(version)).filter(|version| (1..3).contains(version)).unwrap_or(3);
    let mut file =
        [&b"WARPATH\x1A"[..], &version.to_le_bytes(), &(body.len() as u64).to_le_bytes(), &hash(body)].concat();
    file.extend(hash(&file));
    [&file, body].concat()
}

pub fn hash(bytes: &[u8]) -> [u8; 8] {
    let mut padded = bytes.to_vec();
    padded.resize(bytes.len() / 8 * 8 + 8, 0);
    let words = padded.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).chain([bytes.len() as u64]);
    let state = words
        .fold(0, |state: u64, word| (state ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_add(1));
    let mixed = (state ^ state >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    (mixed ^ mixed >> 32).to_le_bytes()
}

/// Whatever is restored must run, take orders, and save to a snapshot that restores.
pub fn restore_and_play(bytes: &[u8]) -> Result<()> {
    let config = || Config::default().with_threads(1);
    let mut sim = Sim::restore(bytes, config())?;
    for tick in 0..8 {
        sim.tick();
        let units = sim.units().ids().to_vec();
        if tick == 4 && !units.is_empty() {
            sim.order(&units, Order::move_to([3.5, 3.5])).unwrap();
        }
        assert!(sim.units().positions().as_flattened().iter().all(|value| value.is_finite()));
    }
    assert_eq!(Sim::restore(&sim.save(), config()).unwrap().checksum(), sim.checksum());
    Ok(())
}
