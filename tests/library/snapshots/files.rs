//! Snapshots that are cut, damaged, newer or forged, and files that cannot be written.

use std::fs;

use warpath::{ErrorKind, Sim};

use super::fixture::scene;
use super::forgery::{HEADER, resealed, restore_and_play};
use crate::common::one_thread;
use crate::support::seeds::{for_seeds, pick};

/// Why the bytes are refused, which the message must say too.
fn refusal(bytes: &[u8]) -> ErrorKind {
    let error = Sim::restore(bytes, one_thread()).unwrap_err();
    let word = match error.kind() {
        ErrorKind::SnapshotCut => "cut",
        ErrorKind::SnapshotDamaged => "damaged",
        ErrorKind::SnapshotTooNew => "newer",
        _ => "not a warpath snapshot",
    };
    assert!(error.to_string().contains(word), "{error}");
    error.kind()
}

#[test]
fn a_snapshot_that_is_cut_anywhere_says_so() {
    let bytes = scene().save();
    (0..bytes.len()).for_each(|length| assert_eq!(refusal(&bytes[..length]), ErrorKind::SnapshotCut, "{length}"));
}

#[test]
fn any_flipped_bit_is_noticed() {
    let mut bytes = scene().save();
    for (place, bit) in (0..bytes.len()).flat_map(|place| (0..8).map(move |bit| (place, 1 << bit))) {
        bytes[place] ^= bit;
        let expected = match place {
            0..8 => ErrorKind::NotASnapshot,
            // A later format may lay out the rest of its header in another way.
            8..12 if bytes[8] > 3 || bytes[9..12] != [0; 3] => ErrorKind::SnapshotTooNew,
            _ => ErrorKind::SnapshotDamaged,
        };
        assert_eq!(refusal(&bytes), expected, "bit {bit} of byte {place}");
        bytes[place] ^= bit;
    }
}

#[test]
fn bytes_after_the_end_are_refused() {
    let longer = [scene().save(), vec![0]].concat();
    assert_eq!([refusal(&longer), refusal(&resealed(&longer))], [ErrorKind::SnapshotDamaged; 2]);
}

#[test]
fn a_map_larger_than_its_file_is_refused() {
    let mut bytes = scene().save();
    assert_eq!(resealed(&bytes), bytes);
    for side in [4096_u32, u32::MAX] {
        bytes[HEADER..][..8].copy_from_slice(&side.to_le_bytes().repeat(2));
        let error = Sim::restore(&resealed(&bytes), one_thread()).unwrap_err();
        assert!(error.to_string().contains("larger than the file can hold"), "{error}");
    }
}

/// Busy moments as earlier releases saved them, and a little later as this one does.
fn originals() -> Vec<Vec<u8>> {
    let folders = ["version1", "version2"].map(|name| format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR")));
    let mut paths: Vec<_> =
        folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()).map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "snapshot"));
    paths.sort();
    let mut originals = vec![scene().save()];
    for bytes in paths.iter().map(|path| fs::read(path).unwrap()) {
        let mut sim = Sim::restore(&bytes, one_thread()).unwrap();
        (0..30).for_each(|_| _ = sim.tick());
        originals.extend([bytes, sim.save()]);
    }
    originals
}

#[test]
fn forged_contents_are_refused_or_run() {
    let originals = originals();
    for_seeds(3000, |rng| {
        let mut bytes = originals[rng.u32(..originals.len() as u32) as usize].clone();
        let word = pick(rng, &[0, 1, 2, u32::MAX, 1 << 31, f32::MAX.to_bits(), 1e9_f32.to_bits(), 3.0_f32.to_bits()]);
        let (place, width) = (rng.u32(HEADER as u32..bytes.len() as u32 - 3) as usize, pick(rng, &[1, 4]));
        bytes[place..][..width].copy_from_slice(&word.to_le_bytes()[..width]);
        if let Err(error) = restore_and_play(&resealed(&bytes)) {
            assert_eq!(error.kind(), ErrorKind::SnapshotDamaged, "{error}");
        }
    });
}

#[test]
fn saving_replaces_a_file_and_leaves_nothing_else() {
    let (folder, sim) = (tempfile::tempdir().unwrap(), scene());
    let path = folder.path().join("game.snapshot");
    fs::write(&path, vec![7; 100_000]).unwrap();
    sim.save_to(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), sim.save());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_save_that_fails_leaves_nothing_behind() {
    let (folder, sim) = (tempfile::tempdir().unwrap(), scene());
    // The last one fails only when the finished draft is given its name.
    for name in ["missing/game.snapshot", ".", &"long".repeat(100)] {
        assert!(sim.save_to(folder.path().join(name)).is_err(), "{name}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    let (folder, sim) = (tempfile::tempdir().unwrap(), scene());
    let (file, link) = (folder.path().join("game.snapshot"), folder.path().join("latest"));
    fs::write(&file, "old").and_then(|()| std::os::unix::fs::symlink(&file, &link)).unwrap();
    sim.save_to(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&file).unwrap(), sim.save());
}

#[cfg(unix)]
#[test]
fn a_saved_file_keeps_its_permissions_and_a_new_one_gets_the_usual() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let [usual, new, old] = ["usual", "new", "old"].map(|name| folder.path().join(name));
    [&usual, &old].iter().for_each(|path| fs::write(path, "").unwrap());
    fs::set_permissions(&old, PermissionsExt::from_mode(0o604)).unwrap();
    [&new, &old].iter().for_each(|path| scene().save_to(path).unwrap());
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode(&new), mode(&old)], [mode(&usual), 0o604]);
}
