//! The commands of one packet, with the packet's frame made right so that they are read.

#![no_main]

#[path = "../../src/hash.rs"]
#[allow(dead_code)]
mod hash;

use warpath::{Class, Command, Config, Map, Sim};

/// More would only slow the fuzzer down.
const MOST_SPAWNED: usize = 100;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    _ = Command::decode(body);
    let body = &body[..body.len().min(0x3FFF)];
    let mut packet = [&[1, body.len() as u8 | 0x80, (body.len() >> 7) as u8], body].concat();
    packet.extend((hash::Mixer::of_bytes(&packet) as u32).to_le_bytes());
    let Ok(commands) = Command::decode(&packet) else { return };
    assert_eq!(Command::decode(&Command::encode(&commands)).unwrap(), commands);

    // The field of the tests, whose ids the seeds hold.
    let mut level = Map::builder(32, 32).unwrap();
    let soldier = level.add_class(Class::new(0.4, 4.0)).unwrap();
    level.add_bridge([20, 2, 4, 2], 3.0).unwrap();
    let mut sim = Sim::new(level.build().unwrap(), Config::default().with_threads(1)).unwrap();
    sim.spawn_near(soldier, 0, [5.0, 5.0], 12).unwrap();
    for command in &commands {
        if matches!(*command, Command::SpawnBeside { count, .. } | Command::SpawnNear { count, .. } | Command::SpawnIn { count, .. } if count > MOST_SPAWNED)
        {
            continue;
        }
        let before = sim.checksum();
        if sim.apply_delayed(command).is_err() {
            assert_eq!(sim.checksum(), before, "a refused command changes nothing");
        }
        sim.tick();
    }
    sim.validate().unwrap();
    Sim::restore(&sim.save(), Config::default().with_threads(1)).unwrap();
});
