//! `warpath paths`: one batch of queries, or one for each stage of a dynamic run.

use std::io::{self, Write};
use std::time::Instant;

use serde_json::{Value, json};
use warpath::format::{DynamicRun, MovingAi, ReadReport, Scenario, Stage};
use warpath::{Map, Paths, Planner, Query, Status};

use crate::Result;
use crate::args::PathsArgs;
use crate::output::Outputs;
use crate::picture::write_paths;
use crate::summary::{Summary, grouped, millis, print_warnings};

pub fn solve(args: &PathsArgs) -> Result<()> {
    let input = Input::read(args)?;
    let (map, report) = input.parts();
    print_warnings(report);
    let exact = |queries: Vec<Query>| queries.into_iter().map(|query| query.exact(args.exact)).collect::<Vec<_>>();
    let batches: Vec<_> = input.batches().into_iter().map(|(stage, queries)| (stage, exact(queries))).collect();
    let mut outputs = Outputs::default();
    report.files().for_each(|input| outputs.protect(input));
    let out = outputs.open("--out", args.out.as_deref())?;
    let picture = outputs.open("--picture", args.picture.as_deref())?;

    let (map, started) = (map.clone(), Instant::now());
    let mut planner = Planner::new(map, args.common.config())?;
    let build_time = started.elapsed();

    let mut solved = vec![Paths::new(); batches.len()];
    let started = Instant::now();
    for ((stage, queries), paths) in batches.iter().zip(&mut solved) {
        stage.map_or(Ok(()), |stage| stage.edit(&mut planner))?;
        planner.solve(queries, paths)?;
    }
    let solve_ms = millis(started.elapsed());

    if let Some(out) = out {
        out.finish(|out| solved.iter().try_for_each(|paths| write_json_lines(paths, input.scenario(), out)))?;
    }
    if let Some(picture) = picture {
        picture.finish(|out| write_paths(planner.map(), solved.last().unwrap_or(&Paths::new()), out))?;
    }

    let queries: usize = solved.iter().map(Paths::len).sum();
    let mut summary = Summary::default();
    summary.setup(planner.map(), build_time, planner.threads());
    summary.key("queries", queries);
    summary.key("batches", batches.len());
    summary.key("solve_ms", solve_ms);
    let (count, each) = (grouped(queries as u64), 1e3 * solve_ms / queries.max(1) as f64);
    summary.line("queries", format!("{count} solved in {solve_ms:.3} ms, {each:.1} µs each"));
    let tally = |status: Status| {
        (status.name(), solved.iter().flat_map(Paths::iter).filter(|path| path.status() == status).count() as u64)
    };
    summary.tally("results", [Status::Found, Status::Nearest, Status::Failed].map(tally));
    summary.reading(report);
    outputs.commit(&summary.render(args.common.json))
}

enum Input {
    Benchmark(Box<MovingAi>),
    Dynamic(Box<DynamicRun>),
    Scenario(Box<Scenario>),
}

impl Input {
    fn read(args: &PathsArgs) -> Result<Self> {
        if let Some(scen) = &args.scen {
            return Ok(Self::Benchmark(Box::new(MovingAi::load(&args.input, scen)?)));
        }
        match args.input.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("scen") => Ok(Self::Dynamic(Box::new(DynamicRun::load(&args.input)?))),
            Some("map") => {
                Err(format!("{}: a Moving AI benchmark is two files: warpath paths MAP SCEN", args.input.display())
                    .into())
            }
            _ => Ok(Self::Scenario(Box::new(Scenario::load(&args.input)?))),
        }
    }

    fn parts(&self) -> (&Map, &ReadReport) {
        match self {
            Self::Benchmark(benchmark) => (benchmark.map(), benchmark.report()),
            Self::Dynamic(run) => (run.map(), run.report()),
            Self::Scenario(scenario) => (scenario.map(), scenario.report()),
        }
    }

    /// The queries of each batch, with the stage that edits the map before it.
    fn batches(&self) -> Vec<(Option<&Stage>, Vec<Query>)> {
        match self {
            Self::Benchmark(benchmark) => vec![(None, benchmark.queries())],
            Self::Dynamic(run) => run.stages().iter().map(|stage| (Some(stage), stage.queries().to_vec())).collect(),
            Self::Scenario(scenario) => vec![(None, scenario.queries().to_vec())],
        }
    }

    fn scenario(&self) -> Option<&Scenario> {
        if let Self::Scenario(scenario) = self { Some(scenario) } else { None }
    }
}

fn write_json_lines(paths: &Paths, scenario: Option<&Scenario>, out: &mut dyn Write) -> io::Result<()> {
    for path in paths.iter() {
        let (cost, points) = (serde_json::to_string(&path.cost())?, serde_json::to_string(path.points())?);
        write!(out, r#"{{"status":"{}","cost":{cost},"points":{points}"#, path.status().name())?;
        let named = |point, name: Option<&str>| json!({"name": name, "point": point});
        let links = path.links().iter().map(|&(point, id)| named(point, scenario.and_then(|file| file.link_name(id))));
        let breaches =
            path.breaches().iter().map(|&(point, id)| named(point, scenario.and_then(|file| file.obstacle_name(id))));
        let lists: [(&str, Value); 4] = [
            ("links", links.collect()),
            ("breaches", breaches.collect()),
            ("reversals", path.reversals().into()),
            ("pivots", path.pivots().into()),
        ];
        for (key, list) in lists.iter().filter(|(_, list)| list.get(0).is_some()) {
            write!(out, r#","{key}":{list}"#)?;
        }
        writeln!(out, "}}")?;
    }
    Ok(())
}
