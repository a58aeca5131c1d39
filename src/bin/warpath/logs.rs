//! The files that `run`, `play` and `demo` write as they play.

use std::io::{self, Write};

use warpath::replay::{Options, Recorder};
use warpath::{Event, Sim};

use crate::Result;
use crate::args::PlayArgs;
use crate::game::Billing;
use crate::output::{Output, Outputs};
use crate::picture::Trails;

/// The outputs that the flags ask for, opened and still empty.
pub struct Files {
    trace: Option<Output>,
    detail: bool,
    events: Option<Output>,
    save: Option<Output>,
    record: Option<Output>,
    replay: Option<Output>,
    picture: Option<Output>,
}

pub struct Logs {
    files: Files,
    recorder: Option<Recorder>,
    trails: Option<Trails>,
}

impl Files {
    pub fn open(outputs: &mut Outputs, args: &PlayArgs) -> Result<Self> {
        // Opened first, because it alone may replace the snapshot that the run starts from.
        let save = outputs.open("--save", args.save.as_deref())?;
        args.resume.iter().for_each(|snapshot| outputs.protect(snapshot));
        Ok(Self {
            save,
            detail: args.detail,
            trace: outputs.open("--trace", args.trace.as_deref())?,
            events: outputs.open("--events", args.events.as_deref())?,
            record: outputs.open("--record", args.record.as_deref())?,
            replay: outputs.open("--replay", args.replay.as_deref())?,
            picture: outputs.open("--picture", args.picture.as_deref())?,
        })
    }
}

impl Logs {
    pub fn start(mut files: Files, sim: &Sim, billing: &Billing) -> Result<Self> {
        if let Some(trace) = &mut files.trace {
            trace.write(|out| {
                writeln!(out, "tick,unit,x,y,height{}", if files.detail { ",heading,state,waits_for" } else { "" })
            })?;
            trace.write(|out| write_trace_rows(sim, files.detail, out))?;
        }
        if let Some(events) = &mut files.events {
            events.write(|out| writeln!(out, "tick,unit,kind"))?;
        }
        let ticks = billing.last_tick - sim.ticks();
        let options = Options::default().with_title(billing.title).with_class_names(billing.class_names);
        let recorder = files.replay.is_some().then(|| Recorder::new(sim, options.with_planned_ticks(ticks)));
        let trails = files.picture.is_some().then(|| Trails::new(sim, ticks));
        Ok(Self { files, recorder, trails })
    }

    pub fn add_tick(&mut self, sim: &Sim, events: &[Event]) -> Result<()> {
        self.recorder.iter_mut().for_each(|recorder| recorder.record(sim));
        self.trails.iter_mut().for_each(|trails| trails.record(sim));
        if let Some(trace) = &mut self.files.trace {
            trace.write(|out| write_trace_rows(sim, self.files.detail, out))?;
        }
        if let Some(file) = &mut self.files.events {
            for event in events {
                file.write(|out| writeln!(out, "{},{},{}", sim.ticks(), event.unit().index(), event.kind().name()))?;
            }
        }
        Ok(())
    }

    pub fn finish(self, sim: &Sim) -> Result<()> {
        let Files { trace, events, save, record, replay, picture, .. } = self.files;
        [trace, events].into_iter().flatten().try_for_each(|csv| csv.finish(|_| Ok(())))?;
        if let Some(save) = save {
            save.finish(|out| out.write_all(&sim.save()))?;
        }
        if let Some((file, recording)) = record.zip(sim.recording()) {
            file.finish(|out| out.write_all(&recording))?;
        }
        if let Some((replay, recorder)) = replay.zip(self.recorder) {
            replay.finish(|out| out.write_all(recorder.page().as_bytes()))?;
        }
        if let Some((picture, trails)) = picture.zip(self.trails) {
            picture.finish(|out| trails.write(sim, out))?;
        }
        Ok(())
    }
}

fn write_trace_rows(sim: &Sim, detail: bool, out: &mut dyn Write) -> io::Result<()> {
    let (units, tick) = (sim.units(), sim.ticks());
    let mut rows: Vec<(usize, usize)> = units.ids().iter().map(|id| id.index()).zip(0..).collect();
    rows.sort_unstable();
    for (unit, row) in rows {
        // As doubles, the digits give the exact value to readers of either precision.
        let ([x, y], height) = (units.positions()[row].map(f64::from), f64::from(units.heights()[row]));
        write!(out, "{tick},{unit},{x},{y},{height}")?;
        if detail {
            let [east, south] = units.headings()[row].map(f64::from);
            // Adding 0 drops the sign of a zero, which a snapshot does not keep.
            let degrees = libm::atan2(south + 0.0, east).to_degrees();
            write!(out, ",{degrees},{},", units.states()[row].name())?;
            if let Some(blocker) = sim.waits_for(units.ids()[row]).ok().flatten().and_then(|wait| wait.unit) {
                write!(out, "{}", blocker.index())?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
