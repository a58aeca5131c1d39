//! `warpath paths`: one batch of queries.

use std::io::{self, Write};
use std::time::Instant;

use serde_json::{Value, json};
use warpath::format::{MovingAi, Scenario};
use warpath::{LinkId, Paths, Planner, Query, Status};

use crate::Result;
use crate::args::PathsArgs;
use crate::output::Outputs;
use crate::picture::write_paths;
use crate::summary::{Summary, grouped, millis, print_warnings};

pub fn solve(args: &PathsArgs) -> Result<()> {
    let input = Input::read(args)?;
    let (map, queries, report) = match &input {
        Input::Benchmark(benchmark) => (benchmark.map().clone(), benchmark.queries(), benchmark.report()),
        Input::Scenario(scenario) => (scenario.map().clone(), scenario.queries().to_vec(), scenario.report()),
    };
    print_warnings(report);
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
        out.finish(|out| write_json_lines(&paths, &input, out))?;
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
    summary.reading(report);
    outputs.commit(&summary.render(args.common.json))
}

enum Input {
    Benchmark(Box<MovingAi>),
    Scenario(Box<Scenario>),
}

impl Input {
    fn read(args: &PathsArgs) -> Result<Self> {
        if let Some(scen) = &args.scen {
            return Ok(Self::Benchmark(Box::new(MovingAi::load(&args.input, scen)?)));
        }
        if args.input.extension().is_some_and(|ending| ending == "map" || ending == "scen") {
            let input = args.input.display();
            return Err(format!("{input}: a Moving AI benchmark is two files: warpath paths MAP SCEN").into());
        }
        Ok(Self::Scenario(Box::new(Scenario::load(&args.input)?)))
    }

    fn link_name(&self, link: LinkId) -> Option<&str> {
        let Self::Scenario(scenario) = self else { return None };
        scenario.link_name(link)
    }
}

fn write_json_lines(paths: &Paths, input: &Input, out: &mut dyn Write) -> io::Result<()> {
    for path in paths.iter() {
        let (cost, points) = (serde_json::to_string(&path.cost())?, serde_json::to_string(path.points())?);
        write!(out, r#"{{"status":"{}","cost":{cost},"points":{points}"#, path.status().name())?;
        if !path.links().is_empty() {
            let links =
                path.links().iter().map(|&(point, link)| json!({"name": input.link_name(link), "point": point}));
            write!(out, r#","links":{}"#, Value::from_iter(links))?;
        }
        writeln!(out, "}}")?;
    }
    Ok(())
}
