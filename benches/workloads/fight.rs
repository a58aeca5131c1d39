//! Two armies of 800 in squads of 20, face to face on open ground. Nobody dies, so the load stays.

use warpath::{Arms, Obstacle, Order, Shape, Sim, TeamFilter, UnitId, UnitState};

use super::scene::{Call, Scene, rows, spawn_all};
use super::{RADIUS, Result, first_class, levels, threads};

const SIDE: u32 = 256;
const TICKS: usize = 400;
const SQUAD: usize = 20;
const SQUAD_DEPTH: usize = 4;
/// Of one army.
const SQUADS: usize = 40;
const SQUADS_ABREAST: usize = 10;
/// From one squad's corner to the next, in cells.
const SQUAD_PITCH: f32 = 7.0;
/// Where each army's first squad stands, and which way its later ranks lie.
const FRONTS: [([f32; 2], f32); 2] = [([114.5, 20.5], -1.0), ([138.5, 20.5], 1.0)];
/// Farther than a unit walks in the scene.
const MARCH: f32 = 140.0;
/// Twice a second.
const RENEWAL_TICKS: usize = 10;
/// The gap between the rims at which a unit strikes.
const REACH: f32 = 0.4;

/// The yardstick: both armies march south, side by side.
pub fn marching() -> Result<Scene> {
    let (sim, squads) = armies()?;
    let march = |squad: Vec<UnitId>| {
        let [x, y, _] = sim.position(squad[SQUAD / 2])?;
        Ok(Call::Order(squad, Order::move_to([x, y + MARCH])))
    };
    let calls = squads.into_iter().map(march).collect::<Result<_>>()?;
    Ok(Scene::once(sim, TICKS, 0, calls))
}

/// Each unit is told to follow its nearest enemy.
pub fn following() -> Result<Scene> {
    fight(|_, unit, enemy| Ok(Some(Call::Order(vec![unit], Order::follow(enemy).within(REACH)))))
}

/// Each squad is armed, and sent on an attack-move into the other army's ground.
pub fn attacking() -> Result<Scene> {
    const SIGHT: f32 = 9.0;
    const ADVANCE: f32 = 50.0;
    let ((mut sim, squads), mut calls) = (armies()?, Vec::new());
    for (number, squad) in squads.into_iter().enumerate() {
        let ([x, y, _], rearward) = (sim.position(squad[SQUAD / 2])?, FRONTS[number / SQUADS].1);
        sim.arm(&squad, Arms::new(SIGHT, REACH))?;
        calls.push(Call::Order(squad, Order::move_to([x - rearward * ADVANCE, y]).fight(true)));
    }
    Ok(Scene::once(sim, TICKS, 0, calls))
}

/// A horde of 2,000 crosses open ground, or is to breach a wall of 128 pieces that never falls.
pub fn horde(has_wall: bool) -> Result<Scene> {
    const HORDE: usize = 2_000;
    const PIECE_SECONDS: f32 = 60.0;
    let mut sim = Sim::new(levels::open_ground(SIDE)?, threads(1))?;
    for y in (1..SIDE).step_by(2).filter(|_| has_wall) {
        sim.place_obstacle(
            Obstacle::new(Shape::rectangle([80.5, y as f32], [1.0, 2.0], 0.0)).with_breach(PIECE_SECONDS),
        )?;
    }
    sim.planner().prepare();
    let units = sim.spawn_in(first_class(sim.map()).0, 0, [10.0, 98.0, 60.0, 60.0], HORDE)?;
    Ok(Scene::once(sim, TICKS, 0, vec![Call::Order(units, Order::move_to([220.0, 128.0]).breach(has_wall))]))
}

/// Each unit is sent to where its nearest enemy stands, and holds once it is in range.
pub fn chasing() -> Result<Scene> {
    const RANGE: f32 = REACH + 2.0 * RADIUS;
    fight(|sim, unit, enemy| {
        let ([x, y, _], [enemy_x, enemy_y, _]) = (sim.position(unit)?, sim.position(enemy)?);
        if (enemy_x - x).hypot(enemy_y - y) > RANGE {
            return Ok(Some(Call::Order(vec![unit], Order::move_to([enemy_x, enemy_y]).within(RANGE))));
        }
        Ok((sim.state(unit)? != UnitState::Holding).then_some(Call::Hold(unit)))
    })
}

/// The squads take turns to renew their members' attacks.
fn fight(attack: fn(&Sim, UnitId, UnitId) -> Result<Option<Call>>) -> Result<Scene> {
    let (sim, squads) = armies()?;
    Ok(Scene::new(sim, TICKS, move |sim| {
        let (mut calls, mut found) = (Vec::new(), Vec::new());
        for (number, squad) in
            squads.iter().enumerate().skip(sim.ticks() as usize % RENEWAL_TICKS).step_by(RENEWAL_TICKS)
        {
            for &unit in squad {
                let ([x, y, _], enemies) = (sim.position(unit)?, TeamFilter::Except((number / SQUADS) as u32));
                sim.nearest_units([x, y], SIDE as f32, 1, enemies, &mut found)?;
                calls.extend(attack(sim, unit, *found.first().ok_or("a unit has no enemy")?)?);
            }
        }
        Ok(calls)
    }))
}

/// The squads of team 0, and then those of team 1.
fn armies() -> Result<(Sim, Vec<Vec<UnitId>>)> {
    let (mut sim, mut squads) = (Sim::new(levels::open_ground(SIDE)?, threads(1))?, Vec::new());
    let class = first_class(sim.map()).0;
    for (team, ([x, y], rearward)) in (0..).zip(FRONTS) {
        for squad in 0..SQUADS {
            let [rank, file] = [squad / SQUADS_ABREAST, squad % SQUADS_ABREAST].map(|step| step as f32 * SQUAD_PITCH);
            squads.push(spawn_all(&mut sim, class, team, rows([x + rearward * rank, y + file], SQUAD_DEPTH, SQUAD))?);
        }
    }
    Ok((sim, squads))
}
