//! Two lockstep peers share only orders, and compare checksums. One drops out and rejoins.

use warpath::{Class, Config, Map, Order, Sim, UnitId};

/// What travels over the network.
struct Message {
    player: u32,
    units: Vec<u64>,
    target: [f32; 2],
}

fn main() -> warpath::Result<()> {
    let mut host = new_game(Config::default().with_threads(1))?;
    let mut guest = new_game(Config::default().with_threads(4))?;

    for tick in 0..400 {
        if tick % 100 == 0 {
            let [first, second] = [click(&host, 0), click(&guest, 1)];
            // Each peer hears its own player first. The simulation sorts the orders.
            deliver(&host, [&first, &second])?;
            deliver(&guest, [&second, &first])?;
        }
        if tick == 250 {
            let snapshot = host.save();
            guest = Sim::restore(&snapshot, Config::default())?;
            println!("tick {tick}: the guest rejoins from {} bytes", snapshot.len());
        }
        host.tick();
        guest.tick();
        assert_eq!(host.checksum(), guest.checksum(), "the peers differ at tick {}", host.ticks());
    }
    println!("the peers agreed in all {} ticks, and end on {:016x}", host.ticks(), host.checksum());
    Ok(())
}

/// The same calls give the same ids on every peer.
fn new_game(config: Config) -> warpath::Result<Sim> {
    let mut level = Map::builder(64, 64)?;
    level.set_solid([30, 10, 4, 44], true)?;
    let soldier = level.add_class(Class::new(0.4, 4.0))?;
    let mut sim = Sim::new(level.build()?, config)?;
    sim.spawn_near(soldier, 0, [10.0, 32.0], 150)?;
    sim.spawn_near(soldier, 1, [54.0, 32.0], 150)?;
    Ok(sim)
}

/// A player sends the whole army to the other side.
fn click(sim: &Sim, player: u32) -> Message {
    let units = sim.units();
    let army = units.ids().iter().zip(units.teams()).filter(|&(_, &team)| team == player);
    let target = [if player == 0 { 54.0 } else { 10.0 }, 12.0 + sim.ticks() as f32 / 8.0];
    Message { player, units: army.map(|(unit, _)| unit.to_bits()).collect(), target }
}

fn deliver(sim: &Sim, messages: [&Message; 2]) -> warpath::Result<()> {
    messages.into_iter().try_for_each(|message| {
        let units: Vec<UnitId> = message.units.iter().copied().map(UnitId::from_bits).collect();
        sim.sender().send(message.player, sim.ticks(), &units, Order::move_to(message.target))
    })
}
