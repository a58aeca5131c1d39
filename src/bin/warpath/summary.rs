//! What a command prints at its end, for people or as JSON.

use std::io::Write;
use std::time::Duration;

use serde_json::{Map, Value};
use warpath::format::ReadReport;

/// Facts gathered in both forms side by side.
#[derive(Default)]
pub struct Summary {
    json: Map<String, Value>,
    lines: Vec<String>,
}

impl Summary {
    pub fn key(&mut self, key: &str, value: impl Into<Value>) {
        self.json.insert(key.to_owned(), value.into());
    }

    pub fn line(&mut self, label: &str, text: impl AsRef<str>) {
        self.lines.push(format!("{label:<10}{}", text.as_ref()));
    }

    /// A count for each name. The text leaves out those that are 0.
    pub fn tally(&mut self, key: &str, counts: impl IntoIterator<Item = (&'static str, u64)>) {
        let counts: Vec<_> = counts.into_iter().collect();
        let seen = counts.iter().filter(|(_, count)| *count > 0);
        let seen: Vec<String> = seen.map(|&(name, count)| format!("{} {name}", grouped(count))).collect();
        self.line(key, if seen.is_empty() { "none".to_owned() } else { seen.join(", ") });
        self.key(key, Value::from_iter(counts));
    }

    /// Milliseconds for each name.
    pub fn times(&mut self, key: &str, label: &str, times: &[(&'static str, Duration)]) {
        let parts: Vec<String> = times.iter().map(|&(name, time)| format!("{name} {:.3}", millis(time))).collect();
        self.line(label, if parts.is_empty() { "none".to_owned() } else { parts.join(", ") + " ms" });
        self.key(key, Value::from_iter(times.iter().map(|&(name, time)| (name, millis(time)))));
    }

    /// The facts that every command reports.
    pub fn setup(&mut self, map: &warpath::Map, build: Duration, threads: usize) {
        let [width, height] = map.size();
        self.key("map", map.size().to_vec());
        self.key("build_ms", millis(build));
        self.line("map", format!("{width} x {height} cells, ready in {:.1} ms", millis(build)));
        self.key("threads", threads);
        self.line("threads", threads.to_string());
    }

    /// What reading the files left out or had doubts about.
    pub fn reading(&mut self, report: &ReadReport) {
        self.key("skipped_objects", report.skipped_objects());
        self.key("warnings", report.warnings());
        if report.skipped_objects() > 0 {
            self.line(
                "skipped",
                format!("{} of the map's objects, as the game's own", grouped(report.skipped_objects() as u64)),
            );
        }
    }

    pub fn render(self, as_json: bool) -> String {
        if as_json { Value::Object(self.json).to_string() } else { self.lines.join("\n") }
    }
}

pub fn print_warnings(report: &ReadReport) {
    report.warnings().iter().for_each(|warning| warn(warning));
}

pub fn warn(warning: &str) {
    // A closed standard error is no reason to stop.
    _ = writeln!(std::io::stderr(), "warning: {warning}");
}

pub fn millis(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}
