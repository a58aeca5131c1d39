//! The chart of tick time against unit count, with both axes logarithmic.

use crate::measure::with_unit;

const LEFT: f64 = 72.0;
const RIGHT: f64 = 640.0;
const TOP: f64 = 56.0;
const BOTTOM: f64 = 352.0;
const GREY: &str = "#57606a";
/// Each curve's colour, and how far below its points their labels stand.
const STYLES: [(&str, f64); 2] = [("#0969da", -10.0), ("#bc4c00", 20.0)];
/// The seconds that a tick may take at 20 ticks a second.
const TICK: f64 = 0.05;

pub struct Curve {
    pub name: &'static str,
    /// Units, and the seconds of a tick.
    pub points: Vec<(u32, f64)>,
}

/// Whole powers of ten, spread between two places on the page.
struct Axis {
    powers: [i32; 2],
    ends: [f64; 2],
}

impl Axis {
    fn around(values: impl Iterator<Item = f64> + Clone, ends: [f64; 2]) -> Self {
        let (low, high) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        Self { powers: [low.log10().floor() as i32, high.log10().ceil() as i32], ends }
    }

    fn place(&self, value: f64) -> f64 {
        let ([low, high], [start, end]) = (self.powers.map(f64::from), self.ends);
        (start + (end - start) * (value.log10() - low) / (high - low)).round()
    }

    fn marks(&self) -> impl Iterator<Item = f64> {
        (self.powers[0]..=self.powers[1]).map(|power| 10f64.powi(power))
    }
}

pub fn svg(curves: &[Curve]) -> String {
    let points = curves.iter().flat_map(|curve| &curve.points);
    let across = Axis::around(points.clone().map(|&(units, _)| units.into()), [LEFT + 36.0, RIGHT - 36.0]);
    let up = Axis::around(points.flat_map(|&(_, time)| [time / 1.5, time]).chain([TICK]), [BOTTOM, TOP]);
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 664 404" font-family="sans-serif" font-size="13">"#
            .into(),
        r#"<rect width="664" height="404" fill="white"/>"#.into(),
        text([LEFT, 28.0], "start", "black", "Mean tick time of the demo"),
        text([(LEFT + RIGHT) / 2.0, BOTTOM + 40.0], "middle", GREY, "units"),
    ];
    for time in up.marks() {
        let (y, label) = (up.place(time), with_unit(time).replace(".00", "").replace(".0", ""));
        parts.push(format!(r##"<path d="M{LEFT} {y}H{RIGHT}" stroke="#d8dee4"/>"##));
        parts.push(text([LEFT - 8.0, y + 4.0], "end", GREY, &label));
    }
    parts.extend(
        across.marks().map(|units| text([across.place(units), BOTTOM + 20.0], "middle", GREY, &units.to_string())),
    );
    parts.push(format!(r#"<path d="M{LEFT} {}H{RIGHT}" stroke="{GREY}" stroke-dasharray="5 4"/>"#, up.place(TICK)));
    parts.push(text([LEFT + 4.0, up.place(TICK) + 16.0], "start", GREY, "50 ms: 20 ticks a second"));
    for ((curve, (colour, offset)), legend) in curves.iter().zip(STYLES).zip([RIGHT - 110.0, RIGHT]) {
        let mut line = Vec::new();
        for &(units, time) in &curve.points {
            let (x, y) = (across.place(units.into()), up.place(time));
            line.push(format!("{x},{y}"));
            parts.push(format!(r#"<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>"#));
            parts.push(text([x + offset.signum() * 12.0, y + offset], "middle", colour, &with_unit(time)));
        }
        parts
            .push(format!(r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#, line.join(" ")));
        parts.push(text([legend, 28.0], "end", colour, &format!("● {}", curve.name)));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn text([x, y]: [f64; 2], anchor: &str, colour: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{words}</text>"#)
}
