//! One direction of a plot.

use crate::text::number;

pub struct Axis {
    pub title: String,
    /// The lowest and the highest.
    pub values: (f64, f64),
    /// Where those two are drawn.
    pub edges: (f64, f64),
    /// No two ticks are closer than this, and the axis is at least as long.
    pub finest: f64,
}

impl Axis {
    /// For whole numbers.
    pub fn of_counts(title: &str, values: (f64, f64), edges: (f64, f64)) -> Axis {
        Axis { title: title.into(), values, edges, finest: 1.0 }
    }

    pub fn place(&self, value: f64) -> f64 {
        let share = (value - self.values.0) / (self.values.1 - self.values.0).max(self.finest);
        self.edges.0 + share * (self.edges.1 - self.edges.0)
    }

    /// A few round values, each with its place.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let (low, high) = self.values;
        let least = ((high - low) / 5.0).max(self.finest);
        let power = 10_f64.powf(least.log10().floor());
        let step =
            [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|step| *step >= least);
        let step = step.unwrap_or(10.0 * power);
        let decimals = (-step.log10()).ceil().max(0.0) as usize;
        let label = |value: f64| match decimals == 0 && value >= 0.0 {
            true => number(value as u64),
            false => format!("{:.decimals$}", value + 0.0),
        };
        let values = (0..=5).map(|index| ((low / step).ceil() + f64::from(index)) * step);
        let within = values.filter(|value| *value <= high + step * 1e-9);
        within.map(|value| (self.place(value), label(value))).collect()
    }
}
