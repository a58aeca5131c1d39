//! What edits cost with three classes, beside each other and beside a tick.

use fastrand::Rng;
use warpath::Sim;

use crate::findings::Findings;
use crate::findings::Target::AtMost;
use crate::measure::{race, with_unit};
use crate::workloads::builder::{Builder, building, settle, wall};
use crate::workloads::grid::Grid;
use crate::workloads::{Result, clear_place, threads, world};

const ROUNDS: usize = 5;
const PIECES: u32 = 40;

pub fn costs(_: &[Grid], findings: &mut Findings) -> Result<()> {
    let mut record = |what: &str, limit: f64, [dear, cheap]: [f64; 2]| {
        let detail = format!("{} against {}", with_unit(dear), with_unit(cheap));
        findings.figure(what, AtMost(limit), dear / cheap, &detail);
    };
    let small = Builder::new(world::generate(512)?)?;
    let [mut small, mut walled, mut gated] = [small.clone(), small.clone(), small];
    let mut large = Builder::new(world::generate(2048)?)?;
    let [one, many, on_large, gate] = race(
        ROUNDS,
        [
            &mut || small.place(building),
            &mut || walled.place(|site| wall(site, PIECES)),
            &mut || large.place(building),
            &mut || gated.work_gate(),
        ],
    )?;
    record("A wall of 40 obstacles, over one obstacle", 4.0, [many, one]);
    record("One obstacle on the 2048² world, over one on the 512²", 3.0, [on_large, one]);
    record("A gate opened or shut, over placing an obstacle", 0.1, [gate, one]);

    let (mut sim, mut rng) = (Sim::new(large.map().clone(), threads(1))?, Rng::with_seed(9));
    let sites = (0..PIECES).map(|_| clear_place(sim.planner(), &mut rng)).collect::<Result<Vec<_>>>()?;
    let sim = std::cell::RefCell::new(&mut sim);
    let play = |spawns| settle(&mut sim.borrow_mut(), &sites, spawns);
    let times = race(ROUNDS, [&mut || play(true), &mut || play(false)])?;
    record("40 obstacles on the 2048² world with a spawn after each, over without", 2.0, times);
    Ok(())
}
