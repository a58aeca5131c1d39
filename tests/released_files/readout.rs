//! What a game can read of a simulation, as text that any release can write.

use warpath::{Aim, Map, Sim, Terrain, UnitId};

/// No fixture has more.
const TEAMS: u32 = 3;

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
    lines.iter().map(|line| without_signed_zeros(line)).collect()
}

/// What release 2 added to that. Each line begins with "more".
pub fn readout_since_release_2(sim: &Sim) -> Vec<String> {
    let (map, units, mut lines) = (sim.map(), sim.units(), Vec::new());
    for (id, class) in map.classes() {
        let turning = (class.turn_rate(), class.turn_radius(), class.reverse_speed());
        lines.push(format!(
            "class {} {:?}",
            id.index(),
            (class.mass(), class.acceleration(), turning, class.is_flying())
        ));
    }
    lines.extend(
        map.obstacles().map(|(id, _)| format!("obstacle {} open to {:?}", id.index(), map.open_to(id).unwrap())),
    );
    for (id, link) in map.links() {
        let way = (link.from().position(), link.to().position(), link.seconds(), link.is_both_ways(), link.is_open());
        lines.push(format!("link {:x} {way:?}", id.to_bits()));
    }
    for (row, &id) in units.ids().iter().enumerate() {
        let before = (units.previous_positions()[row], units.previous_heights()[row]);
        let (factor, data) = (sim.speed_factor(id).unwrap(), units.user_data()[row]);
        let blind: Vec<u32> = (0..TEAMS).filter(|&team| sim.is_unseen(id, team).unwrap()).collect();
        lines
            .push(format!("row {row} unit {} was {before:?} factor {factor} data {data} unseen {blind:?}", id.index()));
        lines.extend(sim.order_of(id).unwrap().map(|order| {
            let (number, range) = (order.id.to_bits(), [order.within, order.beyond]);
            format!("row {row} order {number} {} {range:?} and {} queued", describe_aim(order.aim), order.queued)
        }));
        lines.extend(sim.crossing(id).unwrap().map(|crossing| {
            let link = crossing.link.map(|link| link.index());
            format!("row {row} crosses {link:?} {:?}", (crossing.progress, crossing.from, crossing.to))
        }));
    }
    lines.iter().map(|line| format!("more {}", without_signed_zeros(line))).collect()
}

/// What release 3 added. Each line begins with "third".
pub fn readout_since_release_3(sim: &Sim) -> Vec<String> {
    let (map, mut lines) = (sim.map(), vec![format!("allies {:?}", sim.alliances())]);
    let ([width, height], index_of) = (map.size(), |unit: UnitId| unit.index());
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    lines.push(format!("low {:?}", Vec::from_iter(cells.filter(|&(x, y)| map.is_low_at(x, y)))));
    for (id, class) in map.classes() {
        let values = (class.max_slope(), class.wall_radius(), sim.class_priority(id).unwrap());
        lines.push(format!("class {} {values:?}", id.index()));
    }
    for (id, _) in map.obstacles() {
        let it = map.obstacle_properties(id).unwrap();
        let values =
            (it.bridge().map(|deck| deck.index()), it.hidden_from(), it.breach(), it.is_low(), it.is_walkable());
        lines.push(format!("obstacle {} {values:?}", id.index()));
    }
    lines.extend(map.links().map(|(id, link)| format!("link {} takes {:?}", id.index(), link.capacity())));
    for &id in sim.units().ids() {
        let arms = sim.arms(id).unwrap();
        let arms = arms.map(|it| (it.sight(), it.within(), it.hits_ground(), it.hits_air(), it.clear_shot()));
        let rank = (sim.holds_fire(id).unwrap(), sim.priority(id).unwrap());
        let aims = (sim.target(id).unwrap().map(index_of), sim.breach_target(id).unwrap().map(|piece| piece.index()));
        let wait = sim.waits_for(id).unwrap().map(|wait| (wait.reason.name(), wait.unit.map(index_of), wait.seconds));
        lines.push(format!("unit {} arms {arms:?} {rank:?} goes for {aims:?} waits {wait:?}", id.index()));
        for order in sim.orders_of(id).unwrap() {
            let options = [order.keep_together, order.fight, order.breach, order.persist, order.clear_shot];
            lines.push(format!("unit {} order {} {:?} {options:?}", id.index(), order.id.to_bits(), order.facing));
        }
    }
    let events = sim.events().iter().map(|event| (event.unit().index(), event.kind().name()));
    lines.push(format!("last events {:?}", Vec::from_iter(events)));
    lines.iter().map(|line| format!("third {}", without_signed_zeros(line))).collect()
}

fn describe_aim(aim: Option<Aim>) -> String {
    match aim {
        Some(Aim::Point(point)) => format!("to {:?}", point.position()),
        Some(Aim::Unit(unit)) => format!("after unit {:x}", unit.to_bits()),
        Some(Aim::Obstacle(obstacle)) => format!("to obstacle {:x}", obstacle.to_bits()),
        Some(Aim::Away(from)) => format!("away from {from:?}"),
        _ => "undecided".into(),
    }
}

/// Snapshots write zero without a sign.
fn without_signed_zeros(line: &str) -> String {
    line.replace("-0.0,", "0.0,").replace("-0.0]", "0.0]")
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
