//! A game loop: a squad of two classes marches round a building, by way of a waypoint.

use warpath::{Class, Config, EventKind, Map, Order, Shape, Sim, Terrain};

fn main() -> warpath::Result<()> {
    let mut level = Map::builder(96, 64)?;
    level.set_terrain([20, 0, 12, 28], Terrain::ROUGH)?;
    level.place_obstacle(Shape::rectangle([48.0, 30.0], [16.0, 8.0], 30.0))?;
    let soldier = level.add_class(Class::new(0.4, 4.0))?;
    let tank = level.add_class(Class::new(0.9, 3.0).with_speed_on(Terrain::ROUGH, 0.5))?;
    let mut sim = Sim::new(level.build()?, Config::default())?;

    let team = 0;
    let mut squad = sim.spawn_near(soldier, team, [10.0, 30.0], 40)?;
    squad.extend(sim.spawn_near(tank, team, [10.0, 38.0], 4)?);

    // A click, and a shift-click.
    sim.order(&squad, Order::move_to([75.0, 20.0]).keep_together(true))?;
    let last_leg = sim.order(&squad, Order::move_to([80.0, 50.0]).queued(true))?;

    let (mut marching, mut arrived) = (squad.len(), 0);
    while marching > 0 {
        for event in sim.tick().iter().filter(|event| event.order() == Some(last_leg)) {
            marching -= 1;
            arrived += usize::from(event.kind() == EventKind::Arrived);
        }
        // A renderer would read every row of these slices.
        let units = sim.units();
        if let Some(row) = units.row_of(squad[0]).filter(|_| sim.ticks().is_multiple_of(100)) {
            let (position, state) = (units.positions()[row], units.states()[row]);
            println!("tick {}: the first soldier is at {position:.1?}, {}", sim.ticks(), state.name());
        }
    }
    println!("{arrived} of {} arrived in {:.1} s", squad.len(), sim.ticks() as f32 / sim.tick_hz());
    assert_eq!(arrived, squad.len());
    Ok(())
}
