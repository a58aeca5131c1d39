//! A small whole game. Workers gather gold and build a barracks, which trains an army. Armies march
//! in line, fight what they meet and die, and the side whose hall falls has lost.
//!
//! `cargo run --release --features replay --example skirmish -- skirmish.html`

use std::collections::BTreeMap;
use std::error::Error;

use warpath::replay::{Options, Recorder};
use warpath::{
    Arms, Class, ClassId, Config, Event, EventKind, Formation, Map, Obstacle, ObstacleId, Order, Result, Shape, Sim,
    Terrain, UnitId, UnitState,
};

const TEAM_NAMES: [&str; 2] = ["Red", "Blue"];
/// Red's head start decides the game.
const WORKERS: [usize; 2] = [7, 4];
const LAST_TICK: u64 = 6000;
/// Units strike twice a second.
const TURN_TICKS: u64 = 10;
const SIGHT: f32 = 7.0;
/// How near to a building's rim a unit comes to work on it.
const ARMS_LENGTH: f32 = 0.4;
const BOW_RANGE: f32 = 4.0;
/// A builder stops this far from the middle of the site, and so outside it.
const BUILDING_RANGE: f32 = 3.5;
/// Prices, in loads of gold.
const BARRACKS_PRICE: u32 = 8;
const RECRUIT_PRICE: u32 = 3;
const ARMY_SIZE: usize = 12;
const UNIT_HEALTH: u64 = 12;
const HALL_HEALTH: u64 = 150;
/// About what an army needs to break a hall.
const HALL_SECONDS: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Mining,
    Carrying,
    Building,
    Guarding,
    Attacking,
}

#[derive(Clone, Copy, PartialEq)]
enum Barracks {
    Wanted,
    Ordered,
    Standing(ObstacleId),
}

struct Side {
    hall: ObstacleId,
    hall_health: u64,
    mines: [ObstacleId; 2],
    site: Shape,
    rally: [f32; 2],
    barracks: Barracks,
    gold: u32,
    recruits: usize,
}

struct Game {
    sim: Sim,
    swordsman: ClassId,
    archer: ClassId,
    sides: Vec<Side>,
    /// A unit's health is its user data, and the simulation knows its target. This is all the rest.
    jobs: BTreeMap<UnitId, (usize, Job)>,
}

fn main() -> std::result::Result<(), Box<dyn Error>> {
    let mut game = Game::new()?;
    let options = Options::default().with_title("Skirmish").with_class_names(["worker", "swordsman", "archer"]);
    let mut recorder = Recorder::new(&game.sim, options);
    while game.loser().is_none() && game.sim.ticks() < LAST_TICK {
        game.tick()?;
        recorder.record(&game.sim);
    }
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, recorder.page())?;
    }
    let winner = 1 - game.loser().ok_or("nobody has won")?;
    let recruits: usize = game.sides.iter().map(|side| side.recruits).sum();
    let fallen = recruits + WORKERS.iter().sum::<usize>() - game.sim.units().len();
    println!("{} wins at tick {}. {fallen} units have fallen.", TEAM_NAMES[winner], game.sim.ticks());
    Ok(())
}

impl Game {
    /// Two bases that mirror each other, across a river with a ford.
    fn new() -> Result<Self> {
        const WIDTH: u32 = 80;
        let mut level = Map::builder(WIDTH, 40)?;
        level.set_terrain([38, 0, 4, 40], Terrain::WATER)?;
        level.set_terrain([38, 16, 4, 8], Terrain::ROUGH)?;
        let worker = level.add_class(Class::new(0.3, 4.0))?;
        let swordsman = level.add_class(Class::new(0.4, 3.5))?;
        let archer = level.add_class(Class::new(0.35, 3.5))?;
        let mut sim = Sim::new(level.build()?, Config::default())?;
        // Soldiers go for soldiers first.
        sim.set_class_priority(worker, -1)?;
        let mut game = Self { sim, swordsman, archer, sides: Vec::new(), jobs: BTreeMap::new() };

        for team in 0..TEAM_NAMES.len() {
            let at = |x: f32, y: f32| [if team == 0 { x } else { WIDTH as f32 - x }, y];
            let mut mine = |x, y| game.sim.place_obstacle(Shape::circle(at(x, y), 1.5));
            let mines = [mine(4.0, 10.0)?, mine(4.0, 31.0)?];
            let hall = Obstacle::new(Shape::rectangle(at(10.0, 20.0), [4.0, 4.0], 0.0)).with_breach(HALL_SECONDS);
            game.sides.push(Side {
                hall: game.sim.place_obstacle(hall)?,
                hall_health: HALL_HEALTH,
                mines,
                site: Shape::rectangle(at(18.0, 11.0), [3.0, 3.0], 0.0),
                rally: at(22.0, 20.0),
                barracks: Barracks::Wanted,
                gold: 0,
                recruits: 0,
            });
        }
        for (team, count) in WORKERS.into_iter().enumerate() {
            let side = &game.sides[team];
            let workers = game.sim.spawn_beside(worker, team as u32, side.hall, side.rally, count)?;
            for &unit in &workers {
                game.sim.set_user_data(unit, UNIT_HEALTH)?;
                game.sim.set_passes_friends(unit, true)?;
            }
            game.assign(&workers, team, Job::Mining)?;
        }
        Ok(game)
    }

    fn loser(&self) -> Option<usize> {
        self.sides.iter().position(|side| side.hall_health == 0)
    }

    fn tick(&mut self) -> Result<()> {
        for event in self.sim.tick().to_vec() {
            self.hear(event)?;
        }
        if self.sim.ticks().is_multiple_of(TURN_TICKS) {
            (0..self.sides.len()).try_for_each(|team| self.raise_army(team))?;
            self.fight()?;
        }
        Ok(())
    }

    /// Gives the order that a job begins with.
    fn assign(&mut self, units: &[UnitId], team: usize, job: Job) -> Result<()> {
        self.jobs.extend(units.iter().map(|&unit| (unit, (team, job))));
        let (own, enemy, sim) = (&self.sides[team], &self.sides[1 - team], &mut self.sim);
        let given = match job {
            Job::Mining => {
                sim.order_with_targets(units, Order::move_to_nearest().within(ARMS_LENGTH), &own.mines.map(Into::into))
            }
            Job::Carrying => sim.order(units, Order::move_to_obstacle(own.hall).within(ARMS_LENGTH)),
            Job::Building => sim.order(units, Order::move_to(own.site.centre()).within(BUILDING_RANGE)),
            Job::Guarding => sim.order(units, Order::move_to(own.rally).fight(true)),
            Job::Attacking => {
                let (line, hall) =
                    (Formation::line(2).behind(&[self.archer]), sim.map().obstacle(enemy.hall)?.centre());
                sim.order_in_formation(units, Order::move_to(enemy.rally).fight(true), &line)?;
                sim.order(units, Order::move_to(hall).fight(true).breach(true).persist(true).queued(true))
            }
        };
        given.map(drop)
    }

    /// The end of one order is the start of the next.
    fn hear(&mut self, event: Event) -> Result<()> {
        let Some(&(team, job)) = self.jobs.get(&event.unit()) else { return Ok(()) };
        if event.kind() == EventKind::Cancelled || self.sim.order_of(event.unit())?.is_some() {
            return Ok(());
        }
        let side = &mut self.sides[team];
        let next = match (event.kind(), job) {
            (EventKind::Arrived, Job::Mining) => Job::Carrying,
            (EventKind::Arrived, Job::Carrying) if side.barracks == Barracks::Wanted && side.gold >= BARRACKS_PRICE => {
                (side.barracks, side.gold) = (Barracks::Ordered, side.gold + 1 - BARRACKS_PRICE);
                Job::Building
            }
            (EventKind::Arrived, Job::Carrying) => {
                side.gold += 1;
                Job::Mining
            }
            (EventKind::Arrived, Job::Building) => {
                side.barracks = Barracks::Standing(self.sim.place_obstacle(side.site)?);
                Job::Mining
            }
            (_, Job::Guarding | Job::Attacking) => return Ok(()),
            // Its way was barred, so it tries again.
            _ => job,
        };
        self.assign(&[event.unit()], team, next)
    }

    /// Trains a recruit if there is the gold, and sends off an army that is complete.
    fn raise_army(&mut self, team: usize) -> Result<()> {
        let side = &mut self.sides[team];
        if let Barracks::Standing(barracks) = side.barracks
            && side.gold >= RECRUIT_PRICE
        {
            (side.gold, side.recruits) = (side.gold - RECRUIT_PRICE, side.recruits + 1);
            let (class, range) =
                if side.recruits.is_multiple_of(2) { (self.archer, BOW_RANGE) } else { (self.swordsman, ARMS_LENGTH) };
            let recruit = self.sim.spawn_beside(class, team as u32, barracks, side.rally, 1)?;
            self.sim.arm(&recruit, Arms::new(SIGHT, range).with_clear_shot(class == self.archer))?;
            self.sim.set_user_data(recruit[0], UNIT_HEALTH)?;
            self.assign(&recruit, team, Job::Guarding)?;
        }
        let guards = self.jobs.iter().filter(|&(_, &job)| job == (team, Job::Guarding));
        let army: Vec<UnitId> = guards.map(|(&unit, _)| unit).collect();
        if army.len() >= ARMY_SIZE { self.assign(&army, team, Job::Attacking) } else { Ok(()) }
    }

    /// Soldiers strike what they have in range.
    fn fight(&mut self) -> Result<()> {
        // Removals may reorder the rows, so all blows are listed before any lands.
        let (units, mut blows) = (self.sim.units(), Vec::new());
        for row in (0..units.len()).filter(|&row| units.states()[row] == UnitState::InRange) {
            let damage = if units.classes()[row] == self.archer { 1 } else { 2 };
            let building = self.sim.breach_target(units.ids()[row])?;
            match self.sides.iter_mut().find(|side| Some(side.hall) == building) {
                Some(side) => side.hall_health = side.hall_health.saturating_sub(damage),
                None => blows.push((units.targets()[row], damage)),
            }
        }
        blows.into_iter().try_for_each(|(target, damage)| self.wound(target, damage))
    }

    fn wound(&mut self, unit: UnitId, damage: u64) -> Result<()> {
        // An earlier blow of this turn may have felled it.
        let Ok(health) = self.sim.user_data(unit) else { return Ok(()) };
        if health > damage {
            return self.sim.set_user_data(unit, health - damage);
        }
        self.jobs.remove(&unit);
        self.sim.remove(&[unit])
    }
}
