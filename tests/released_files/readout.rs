//! What a game can read of a simulation, as text that any release can write.

use warpath::{Map, Sim, Terrain};

/// One fact a line. Units come in the order of their ids, because rows may be in any order.
pub fn readout(sim: &Sim) -> Vec<String> {
    let mut lines = vec![format!("tick {} at {} Hz after {} searches", sim.ticks(), sim.tick_hz(), sim.searches())];
    lines.extend(map_lines(sim.map()));
    let units = sim.units();
    let mut rows: Vec<usize> = (0..units.len()).collect();
    rows.sort_by_key(|&row| units.ids()[row].index());
    for row in rows {
        let (id, class, team) = (units.ids()[row], units.classes()[row].index(), units.teams()[row]);
        let (number, deck) = (id.index(), sim.deck(id).unwrap().map(|deck| deck.index()));
        lines.extend([
            format!("unit {number} id {:x} class {class} team {team} {}", id.to_bits(), units.states()[row].name()),
            format!("unit {number} at {:?} deck {deck:?}", sim.position(id).unwrap()),
            format!("unit {number} heading {:?} velocity {:?}", units.headings()[row], units.velocities()[row]),
            format!("unit {number} goal {:?} path {:?}", sim.goal(id).unwrap(), sim.path(id).unwrap()),
        ]);
    }
    // Snapshots write zero without a sign.
    lines.iter().map(|line| line.replace("-0.0,", "0.0,").replace("-0.0]", "0.0]")).collect()
}

fn map_lines(map: &Map) -> Vec<String> {
    let ([width, height], mut lines) = (map.size(), Vec::new());
    for y in 0..height {
        let symbol = |x| map.terrain_at(x, y).map_or('#', |terrain| b".~:=abcd"[terrain.index()].into());
        let raised = (0..width).map(|x| (x, map.height_at(x, y).unwrap())).filter(|&(_, height)| height != 0.0);
        lines.push(format!("row {} {:?}", (0..width).map(symbol).collect::<String>(), raised.collect::<Vec<_>>()));
    }
    let terrains = [Terrain::GROUND, Terrain::WATER, Terrain::ROUGH, Terrain::ROAD, Terrain::custom(0).unwrap()];
    for (id, class) in map.classes() {
        let values = [class.radius(), class.speed(), class.max_step(), class.height()];
        lines.push(format!("class {:x} {values:?} {:?}", id.to_bits(), terrains.map(|on| class.speed_on(on))));
    }
    for (id, bridge) in map.bridges() {
        lines.push(format!("bridge {:x} {:?}", id.to_bits(), (bridge.rect(), bridge.height(), bridge.is_intact())));
    }
    for (id, shape) in map.obstacles() {
        let outline = (shape.centre(), shape.size(), shape.degrees(), shape.radius());
        lines.push(format!("obstacle {:x} {outline:?}", id.to_bits()));
    }
    lines
}

/// Plays for two minutes, and gives every event. Each unit's come together, in the order of their happening.
pub fn play_out(mut tick: impl FnMut() -> Vec<warpath::Event>) -> Vec<String> {
    let mut events: Vec<_> = (0..2400).flat_map(|_| tick()).collect();
    events.sort_by_key(|event| event.unit().index());
    let describe = |event: &warpath::Event| {
        let order = event.order().map(|order| order.to_bits());
        format!("event {} order {order:?} {}", event.unit().index(), event.kind().name())
    };
    events.iter().map(describe).collect()
}
