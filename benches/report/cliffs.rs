//! The worst tick of each hard scene, and how it grows with the scene.

use crate::crowd::yardstick;
use crate::findings::Findings;
use crate::findings::Target::AtMost;
use crate::measure::with_unit;
use crate::ticks::Ticks;
use crate::workloads::Result;
use crate::workloads::cliffs::{self, Size};
use crate::workloads::scene::Scene;

const ROUNDS: usize = 3;
const MOST_YARDSTICKS: f64 = 3.0;
const GROWTH: usize = 10;

pub struct Cliff {
    pub name: &'static str,
    what: &'static str,
    scene: fn(Size) -> Result<Scene>,
}

const fn cliff(name: &'static str, what: &'static str, scene: fn(Size) -> Result<Scene>) -> Cliff {
    Cliff { name, what, scene }
}

pub const CLIFFS: &[Cliff] = &[
    cliff("building-on-crowd", "A building lands on 10,000 units", cliffs::building_on_crowd),
    cliff("squads-to-one-point", "500 squads are sent to one point", cliffs::squads_to_one_point),
    cliff("ringed-goal", "2,000 units are sent into a ring of enemies", cliffs::ringed_goal),
    cliff("held-line", "200 units are sent past a line of enemies", cliffs::held_line),
    cliff("plugged-gate", "2,000 units are sent through a gate that enemies hold", cliffs::plugged_gate),
    cliff("melee", "225 units attack from behind a rank that holds", cliffs::melee),
    cliff("many-buildings", "400 buildings go up in one tick", cliffs::many_buildings),
    cliff("one-building-big-map", "A building a tick on a 2048² map", cliffs::one_building_big_map),
    cliff("speckled-terrain", "500 units cross speckled terrain", cliffs::speckled_terrain),
    cliff("big-order", "One order to 10,000 units", cliffs::big_order),
    cliff("cramped-formation", "A formation of 2,000 has no room for its slots", cliffs::cramped_formation),
    cliff("rout", "2,000 units flee 100 cells", cliffs::rout),
    cliff("same-order", "2,000 units get the same order in every tick", cliffs::same_order_every_tick),
    cliff("pile", "5,000 units start on one point", cliffs::pile),
    cliff("maze", "2,000 units cross a maze", cliffs::maze),
];

impl Cliff {
    pub fn worst_tick(&self, findings: &mut Findings) -> Result<()> {
        let ([ticks], yardstick) = (Ticks::race(ROUNDS, [&(self.scene)(Size(1))?])?, yardstick());
        let [worst, mean, peer] = [ticks.worst(), ticks.mean(), yardstick].map(with_unit);
        let detail = format!("{worst} in tick {} against {peer}; mean {mean}", ticks.worst_at + 1);
        let what = format!("{}: worst tick in `dodgy_2d` ticks", self.what);
        findings.figure(&what, AtMost(MOST_YARDSTICKS), ticks.worst() / yardstick, &detail);
        Ok(())
    }

    pub fn growth(&self, findings: &mut Findings) -> Result<()> {
        let [large, usual] = Ticks::race(ROUNDS, [&(self.scene)(Size(GROWTH))?, &(self.scene)(Size(1))?])?;
        let what = format!("{}: worst tick at {GROWTH} times the size, over the usual", self.what);
        findings.time_ratio(&what, AtMost(GROWTH as f64), large.worst(), usual.worst());
        Ok(())
    }
}

pub fn pile_rests(findings: &mut Findings) -> Result<()> {
    let (mut moving, mut last_move) = (0, 0);
    cliffs::pile(Size(1))?.play(|sim| {
        moving = sim.stats().moving;
        last_move = if moving > 0 { sim.ticks() } else { last_move };
    })?;
    let detail = format!("the last moves in tick {last_move}");
    findings.figure("Units of a pile of 5,000 that still move after 30 s", AtMost(0.0), moving as f64, &detail);
    Ok(())
}
