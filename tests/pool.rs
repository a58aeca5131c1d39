//! A game's own rayon pool or job system, which may be busy with the game's own jobs.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use warpath::{Class, Config, Job, Map, Order, Paths, Query, Sim};

/// Ends a test that would otherwise hang. It measures nothing.
const GIVE_UP: Duration = Duration::from_secs(300);

/// Builds a map, solves a batch and marches an army, each large enough to be shared out.
fn play(config: Config) -> warpath::Result<(Paths, u64)> {
    let mut level = Map::builder(192, 96)?;
    let soldier = level.add_class(Class::new(0.4, 4.0))?;
    level.set_solid([96, 30, 4, 36], true)?;
    let (mut sim, mut paths) = (Sim::new(level.build()?, config)?, Paths::new());
    sim.planner().solve(&[Query::new(soldier, [5.5, 48.5], [180.5, 48.5]); 200], &mut paths)?;
    let army = sim.spawn_in(soldier, 0, [10.0, 10.0, 70.0, 76.0], 3000)?;
    sim.order(&army, Order::move_to([160.0, 48.0]))?;
    (0..10).for_each(|_| _ = sim.tick());
    Ok((paths, sim.checksum()))
}

#[test]
fn the_calling_thread_finishes_alone_while_the_pool_is_blocked() {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap());
    let block_a_thread = |_| {
        let (release, released) = mpsc::channel::<()>();
        pool.spawn(move || _ = released.recv());
        release
    };
    let _releases: Vec<_> = (0..3).map(block_a_thread).collect();

    let ((done, outcome), config) = (mpsc::channel(), Config::default().with_pool(Arc::clone(&pool)));
    std::thread::spawn(move || done.send(play(config)));
    let outcome = outcome.recv_timeout(GIVE_UP).expect("it waits for the game's jobs");
    assert!(outcome.is_ok() && outcome == play(Config::default().with_threads(1)));
}

#[test]
fn a_thread_of_the_pool_may_be_the_caller() {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    let on_pool = || play(Config::default().with_pool(Arc::clone(&pool))).unwrap();
    let (first, second) = pool.join(on_pool, on_pool);
    assert!(first == second && Ok(first) == play(Config::default().with_threads(1)));
}

#[test]
fn an_executor_may_run_its_jobs_elsewhere_at_once_too_late_or_never() {
    let alone = play(Config::default().with_threads(1)).unwrap();
    let executors: [fn(Job); 3] = [|job| _ = std::thread::spawn(|| job.run()), Job::run, drop];
    for spawn in executors {
        assert!(play(Config::default().with_executor(3, spawn)).unwrap() == alone);
    }

    let kept = Arc::new(Mutex::new(Vec::new()));
    let keeper = Arc::clone(&kept);
    assert!(play(Config::default().with_executor(3, move |job| keeper.lock().unwrap().push(job))).unwrap() == alone);
    let late = std::mem::take(&mut *kept.lock().unwrap());
    assert_eq!(late.len(), 2, "a job that has not started serves later work too");
    late.into_iter().for_each(Job::run);
}
