//! The readers, through the public API.

mod heightmap;
mod moving_ai;
mod orders;
mod passages;
mod playback;
mod scenario;
mod terrain;
mod tiled;
mod tiled_drawing;
mod tiled_json;
mod tiled_projects;
mod war;

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use warpath::format::{Playback, ReadError, Scenario};
use warpath::{Config, EventKind, Map, Sim};

const CLASS: &str = "class.robot = { radius = 0.3, speed = 4 }\n";

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/scenarios").join(name)
}

/// Loads a scenario that has `map` as its `[map]` table, and `files` beside it.
fn load_beside(map: &str, files: &[(&str, &[u8])]) -> Result<Scenario, ReadError> {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, contents)).unwrap();
    }
    let path = folder.path().join("scenario.toml");
    std::fs::write(&path, format!("{CLASS}[map]\n{map}")).unwrap();
    Scenario::load(path)
}

fn parse(text: &str) -> Scenario {
    Scenario::parse(text.as_bytes()).unwrap()
}

/// Plays up to a tick, and gives each event's tick, unit and kind.
fn play_to(playback: &mut Playback, last: u64) -> Vec<(u64, usize, EventKind)> {
    let mut log = Vec::new();
    for tick in playback.sim().ticks() + 1..=last {
        log.extend(playback.tick().unwrap().iter().map(|event| (tick, event.unit().index(), event.kind())));
    }
    log
}

fn saved_at(scenario: &Scenario, tick: u64) -> Sim {
    let mut playback = scenario.start(Config::default()).unwrap();
    play_to(&mut playback, tick);
    Sim::restore(&playback.sim().save(), Config::default()).unwrap()
}

/// A map's rows as a scenario would write them.
fn tiles(map: &Map) -> Vec<String> {
    let [width, height] = map.size();
    let symbol = |x, y| map.terrain_at(x, y).map_or('#', |terrain| ['.', '~', ':', '='][terrain.index()]);
    (0..height).map(|y| (0..width).map(|x| symbol(x, y)).collect()).collect()
}

fn heights(map: &Map, y: u32) -> Vec<f32> {
    (0..map.size()[0]).map(|x| map.height_at(x, y).unwrap()).collect()
}

/// All that a map holds, for comparing.
fn contents(map: &Map) -> String {
    let heights: Vec<_> = (0..map.size()[1]).map(|y| heights(map, y)).collect();
    let (classes, bridges, obstacles): (Vec<_>, Vec<_>, Vec<_>) =
        (map.classes().collect(), map.bridges().collect(), map.obstacles().collect());
    let gates: Vec<_> = map.obstacles().map(|(id, _)| map.obstacle_properties(id)).collect();
    format!("{:?}", (tiles(map), heights, classes, bridges, obstacles, gates, map.links().collect::<Vec<_>>()))
}

/// A text in the ways that editors save it.
fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.replace('\n', " \t\n"),
        text.replace('\n', "\n\n"),
        text.replace('\n', "\n    "),
        text.trim_end().to_owned(),
    ];
    forms.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

/// `text` with the first `from` changed, which must be there.
fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} to change");
    text.replacen(from, to, 1)
}

/// The number of the first line that holds `marker`.
fn line_with(text: &str, marker: &str) -> Option<usize> {
    Some(text.lines().position(|line| line.contains(marker)).expect(marker) + 1)
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, ReadError>, line: Option<usize>, cause: &str) -> ReadError {
    let error = result.expect_err(cause);
    assert!(error.to_string().contains(cause), "{error} does not say {cause:?}");
    assert_eq!(error.line(), line, "{error}");
    assert_eq!(error.to_string().lines().count(), 1, "{error}");
    error
}
