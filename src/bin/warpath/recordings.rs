//! `warpath play` and `warpath diff`: what a game recorded or saved, without its scenario.

use std::path::Path;
use std::process::ExitCode;

use serde_json::{Value, json};
use warpath::{Difference, Event, Player, Recording, Sim};

use crate::Result;
use crate::args::{DiffArgs, PlaybackArgs};
use crate::game::{Billing, Game, Opening};
use crate::output::Outputs;
use crate::run::play_into;
use crate::summary::{Summary, warn};

/// The status of `diff` for files that differ, as in the tool of that name.
const DIFFERENT: u8 = 1;

struct Played {
    player: Player,
    warnings: Vec<String>,
}

impl Game for Played {
    fn sim(&self) -> &Sim {
        self.player.sim()
    }

    fn start_recording(&mut self, checksum_interval: u32) {
        self.player.start_recording(checksum_interval);
    }

    fn tick(&mut self) -> Result<&[Event]> {
        Ok(self.player.tick())
    }

    fn end(&mut self) -> Vec<String> {
        if self.sim().ticks() == self.player.last_tick() {
            self.player.finish();
        }
        let parted = |tick| format!("at tick {tick} the checksum is not the recorded one: the game went otherwise");
        self.warnings.drain(..).chain(self.player.parted_at().map(parted)).collect()
    }
}

pub fn play_file(args: &PlaybackArgs) -> Result<()> {
    let (recording, warnings) = open(&args.file, &read(&args.file)?)?;
    let player = recording.play(args.play.common.config()).map_err(|error| blame(&args.file, &error))?;
    let billing = Billing {
        title: &args.file.file_stem().unwrap_or_default().to_string_lossy(),
        class_names: &[],
        input: None,
        units: player.sim().units().len(),
        last_tick: args.play.ticks.map_or(player.last_tick(), u64::from),
    };
    let mut outputs = Outputs::default();
    outputs.protect(&args.file);
    play_into(outputs, &args.play, &billing, |opening| match opening {
        Opening::Fresh(_) => Ok(Played { player, warnings }),
        Opening::Restored(sim) => Ok(Played { player: player.resume(*sim)?, warnings }),
    })
}

pub fn compare(args: &DiffArgs) -> Result<ExitCode> {
    let (mut files, mut warnings) = (Vec::new(), Vec::new());
    for path in [&args.first, &args.second] {
        let bytes = read(path)?;
        warnings.extend(open(path, &bytes)?.1);
        files.push(bytes);
    }
    let names = || format!("{} and {}", args.first.display(), args.second.display());
    let difference =
        warpath::diff(&files[0], &files[1], args.common.config()).map_err(|error| format!("{}: {error}", names()))?;

    warnings.iter().for_each(|warning| warn(warning));
    let mut summary = Summary::default();
    summary.key("same", difference.is_none());
    summary.key("warnings", warnings);
    match &difference {
        None => summary.line("same", "at every tick that both cover"),
        Some(difference) => {
            keys_of(difference).into_iter().for_each(|(key, value)| summary.key(key, value));
            summary.key("cause", difference.cause().map(|cause| Value::from_iter(keys_of(cause))));
            summary.line("differ", difference.to_string().replace('\n', "\n          "));
        }
    }
    Outputs::default().commit(&summary.render(args.common.json))?;
    Ok(if difference.is_some() { DIFFERENT.into() } else { ExitCode::SUCCESS })
}

fn keys_of(difference: &Difference) -> [(&'static str, Value); 4] {
    let units = difference.units().iter();
    [
        ("tick", json!(difference.tick())),
        ("units", units.clone().map(|unit| unit.index()).collect()),
        ("unit_fields", units.map(|unit| unit.fields()).collect()),
        ("fields", json!(difference.fields())),
    ]
}

fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(std::fs::read(path).map_err(|error| blame(path, &error))?)
}

/// Also gives its warnings.
fn open(path: &Path, bytes: &[u8]) -> Result<(Recording, Vec<String>)> {
    let recording = Recording::read(bytes).map_err(|error| blame(path, &error))?;
    let other = recording.version().filter(|_| recording.is_of_another_version()).map(|version| {
        let cause = format!(
            "warpath {version} made this recording; it plays by the rules of {}, and may go otherwise",
            warpath::VERSION
        );
        blame(path, &cause)
    });
    Ok((recording, other.into_iter().collect()))
}

fn blame(path: &Path, cause: &dyn std::fmt::Display) -> String {
    format!("{}: {cause}", path.display())
}
