//! One busy scene whose checksum is pinned in `checksum.txt`.
//!
//! `.ci/determinism` builds this file as a program for other settings and targets, and
//! `.ci/determinism renew` pins the checksum of the code as it is.

mod scene;

use std::process::ExitCode;

const PINNED: &str = include_str!("checksum.txt").trim_ascii();

fn main() -> ExitCode {
    let checksum = scene::checksum(2);
    println!("{checksum}");
    if checksum == PINNED { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[test]
fn the_busy_scene_gives_the_pinned_checksum() {
    for threads in [1, 5] {
        assert_eq!(scene::checksum(threads), PINNED, "if results were meant to change, run `.ci/determinism renew`");
    }
}
