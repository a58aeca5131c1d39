//! `warpath paths`: one batch of queries.

use std::io::{self, Write};
use std::time::Instant;

use warpath::format::{MovingAi, ReadReport, Scenario};
use warpath::{Map, Paths, Planner, Query, Status};

use crate::Result;
use crate::args::PathsArgs;
use crate::output::Outputs;
use crate::picture::write_paths;
use crate::summary::{Summary, grouped, millis, print_warnings};

pub fn solve(args: &PathsArgs) -> Result<()> {
    let (map, queries, report) = read_input(args)?;
    print_warnings(&report);
    let queries: Vec<Query> = queries.into_iter().map(|query| query.exact(args.exact)).collect();
    let mut outputs = Outputs::default();
    report.files().for_each(|input| outputs.protect(input));
    let out = outputs.open("--out", args.out.as_deref())?;
    let picture = outputs.open("--picture", args.common.picture.as_deref())?;

    let started = Instant::now();
    let planner = Planner::new(map, args.common.config())?;
    let build_time = started.elapsed();

    let mut paths = Paths::new();
    let started = Instant::now();
    planner.solve(&queries, &mut paths)?;
    let solve_ms = millis(started.elapsed());

    if let Some(out) = out {
        out.finish(|out| write_json_lines(&paths, out))?;
    }
    if let Some(picture) = picture {
        picture.finish(|out| write_paths(planner.map(), &paths, out))?;
    }

    let mut summary = Summary::default();
    summary.setup(planner.map(), build_time, planner.threads());
    summary.key("queries", queries.len());
    summary.key("solve_ms", solve_ms);
    let (count, each) = (grouped(queries.len() as u64), 1e3 * solve_ms / queries.len().max(1) as f64);
    summary.line("queries", format!("{count} solved in {solve_ms:.3} ms, {each:.1} µs each"));
    let tally = |status: Status| (status.name(), paths.iter().filter(|path| path.status() == status).count() as u64);
    summary.tally("results", [Status::Found, Status::Nearest, Status::Failed].map(tally));
    summary.reading(&report);
    outputs.commit(&summary.render(args.common.json))
}

fn read_input(args: &PathsArgs) -> Result<(Map, Vec<Query>, ReadReport)> {
    if let Some(scen) = &args.scen {
        let benchmark = MovingAi::load(&args.input, scen)?;
        return Ok((benchmark.map().clone(), benchmark.queries(), benchmark.report().clone()));
    }
    if args.input.extension().is_some_and(|ending| ending == "map" || ending == "scen") {
        let input = args.input.display();
        return Err(format!("{input}: a Moving AI benchmark is two files: warpath paths MAP SCEN").into());
    }
    let scenario = Scenario::load(&args.input)?;
    Ok((scenario.map().clone(), scenario.queries().to_vec(), scenario.report().clone()))
}

fn write_json_lines(paths: &Paths, out: &mut dyn Write) -> io::Result<()> {
    for path in paths.iter() {
        let (cost, points) = (serde_json::to_string(&path.cost())?, serde_json::to_string(path.points())?);
        writeln!(out, r#"{{"status":"{}","cost":{cost},"points":{points}}}"#, path.status().name())?;
    }
    Ok(())
}
