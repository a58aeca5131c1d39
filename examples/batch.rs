//! The planner alone: a batch of paths, an edit, and new paths for those that it broke.

use warpath::{Class, Config, Map, Paths, Planner, Query, Status};

fn main() -> warpath::Result<()> {
    let mut level = Map::builder(256, 256)?;
    let [north_gate, south_gate] = [[126, 60, 4, 3], [126, 190, 4, 3]];
    level.set_solid([126, 0, 4, 256], true)?;
    level.set_solid(north_gate, false)?;
    level.set_solid(south_gate, false)?;
    let soldier = level.add_class(Class::new(0.4, 4.0))?;
    let mut planner = Planner::new(level.build()?, Config::default())?;

    let rows = (0..1000).map(|index| 3.0 + index as f32 * 0.25);
    let queries: Vec<Query> = rows.map(|y| Query::new(soldier, [10.0, y], [245.0, y])).collect();
    let mut paths = Paths::new();
    planner.solve(&queries, &mut paths)?;
    report("with both gates open", &paths);

    planner.set_solid(north_gate, true)?;
    let mut broken = Vec::new();
    for (query, path) in queries.iter().zip(paths.iter()) {
        if !planner.is_path_clear(soldier, path.points())? {
            broken.push(*query);
        }
    }
    planner.solve(&broken, &mut paths)?;
    report("planned again without the north gate", &paths);
    assert!(!paths.is_empty() && paths.iter().all(|path| path.status() == Status::Found));
    Ok(())
}

fn report(what: &str, paths: &Paths) {
    let seconds: f32 = paths.iter().map(|path| path.cost()).sum();
    println!("{} paths {what}: {:.1} s of walking on average", paths.len(), seconds / paths.len() as f32);
    if let Some(first) = paths.get(0) {
        println!("  the first is {}: {:.1?}", first.status().name(), first.points());
    }
}
