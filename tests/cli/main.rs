//! The `warpath` command, end to end.

mod demo;
mod failures;
mod paths;
mod recordings;
mod run;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder to run the program in, with copies of some inputs.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        for (input, name) in [
            ("examples/scenarios/river_crossing.toml", "river.toml"),
            ("examples/scenarios/siege.toml", "siege.toml"),
            ("tests/data/yard.map", "yard.map"),
            ("tests/data/yard.map.scen", "yard.scen"),
        ] {
            fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join(input), desk.path(name)).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The rows of a CSV file of ours below its header, split into fields.
    fn rows(&self, name: &str) -> Vec<Vec<String>> {
        self.read(name).lines().skip(1).map(|row| row.split(',').map(str::to_owned).collect()).collect()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_warpath"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// Standard output of a run that must succeed in silence.
    #[track_caller]
    fn succeed(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn summary(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{arguments} --json"))).unwrap()
    }

    #[track_caller]
    fn refuse(&self, arguments: &str, cause: &str) {
        assert_one_line_error(&self.command(arguments).output().unwrap(), cause);
    }

    /// Checks that a run broken at `pause` gives the unbroken run's state and later rows.
    #[track_caller]
    fn assert_resumes(&self, game: &str, pause: u64, last: u64) {
        let logged = |name| format!("{game} --ticks {last} --trace {name}.trace --events {name}.events");
        let whole = self.summary(&format!("{} --threads 1", logged("whole")));
        self.summary(&format!("{game} --ticks {pause} --save paused --threads 2"));
        let rest = self.summary(&format!("{} --resume paused --threads 3", logged("rest")));
        for key in ["checksum", "ticks", "units", "searches"] {
            assert_eq!(rest[key], whole[key], "{key} after a pause at {pause}");
        }
        for (kind, first) in [("trace", pause), ("events", pause + 1)] {
            let mut expected = self.rows(&format!("whole.{kind}"));
            expected.retain(|row| row[0].parse::<u64>().unwrap() >= first);
            assert!(self.rows(&format!("rest.{kind}")) == expected, "{kind} after a pause at {pause}");
        }
    }
}

#[track_caller]
fn assert_one_line_error(output: &Output, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
    assert!(output.stdout.is_empty());
}
