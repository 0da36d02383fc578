//! The poses of a few nodes over time, as rows of CSV.

use fyrox::core::algebra::Vector3;
use hit_react::Role;
use std::path::Path;
use tests::*;

/// A place in the world, and a rotation as its axis times its angle.
const COLUMNS: [&str; 6] = [
    "x_mm",
    "y_mm",
    "z_mm",
    "turn_x_deg",
    "turn_y_deg",
    "turn_z_deg",
];

/// How far each column may be from its recording.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub millimetres: f64,
    pub degrees: f64,
}

const TIGHT: Tolerance = Tolerance {
    millimetres: 0.5,
    degrees: 0.05,
};

struct Row {
    tick: u32,
    node: String,
    place: Vector3<f64>,
    turn: Vector3<f64>,
}

impl Row {
    fn parse(record: &csv::StringRecord) -> Option<Self> {
        let number = |column: usize| record.get(column)?.parse().ok();
        Some(Self {
            tick: record.get(0)?.parse().ok()?,
            node: record.get(1)?.into(),
            place: Vector3::new(number(2)?, number(3)?, number(4)?),
            turn: Vector3::new(number(5)?, number(6)?, number(7)?),
        })
    }

    /// Each column's name, value here, value in `other`, and tolerance.
    fn beside(&self, other: &Self, most: Tolerance) -> [(&'static str, f64, f64, f64); 6] {
        // A turn of 179.99° and one of 180.01° are written with opposite axes.
        let wrapped = self.turn - self.turn.normalize() * 360.0;
        let is_wrapped = (wrapped - other.turn).norm() < (self.turn - other.turn).norm();
        let turn = if is_wrapped { wrapped } else { self.turn };
        std::array::from_fn(|column| {
            let (name, axis) = (COLUMNS[column], column % 3);
            match column {
                0..3 => (name, self.place[axis], other.place[axis], most.millimetres),
                _ => (name, turn[axis], other.turn[axis], most.degrees),
            }
        })
    }
}

pub struct Trace {
    pub name: String,
    pub tolerance: Tolerance,
    nodes: Vec<(String, Handle<Node>)>,
    ticks_per_sample: u32,
    tick: u32,
    rows: Vec<Row>,
}

impl Trace {
    pub fn new(name: &str, ticks_per_sample: u32) -> Self {
        Self {
            name: name.into(),
            tolerance: TIGHT,
            nodes: Vec::new(),
            ticks_per_sample,
            tick: 0,
            rows: Vec::new(),
        }
    }

    pub fn node<T>(mut self, label: &str, node: Handle<T>) -> Self {
        self.nodes.push((label.into(), node.transmute()));
        self
    }

    pub fn bones(self, stage: &Stage, character: Handle<Node>, roles: &[Role]) -> Self {
        roles.iter().fold(self, |trace, &role| {
            trace.node(role.name(), stage.bone(character, role))
        })
    }

    /// Runs the stage, and samples the nodes as they are drawn.
    pub fn record(&mut self, stage: &mut Stage, seconds: f32) {
        self.record_with(stage, seconds, |_| {});
    }

    /// Like [`Self::record`], calling `each` after every tick.
    pub fn record_with(
        &mut self,
        stage: &mut Stage,
        seconds: f32,
        mut each: impl FnMut(&mut Stage),
    ) {
        stage.watch(seconds, |stage| {
            if self.tick.is_multiple_of(self.ticks_per_sample) {
                self.sample(stage);
            }
            self.tick += 1;
            each(stage);
        });
    }

    fn sample(&mut self, stage: &Stage) {
        for (label, node) in &self.nodes {
            let pose = stage.drawn(*node).cast::<f64>();
            self.rows.push(Row {
                tick: self.tick,
                node: label.clone(),
                place: pose.translation.vector * 1000.0,
                turn: pose.rotation.scaled_axis().map(f64::to_degrees),
            });
        }
    }

    /// The farthest that a node is from itself in a trace of the same shape, in metres.
    pub fn distance_from(&self, other: &Self, label: &str) -> f64 {
        let pairs = self.rows.iter().zip(&other.rows);
        pairs
            .filter(|(ours, _)| ours.node == label)
            .map(|(ours, theirs)| (ours.place - theirs.place).norm() / 1000.0)
            .fold(0.0, f64::max)
    }

    pub fn to_csv(&self) -> Vec<u8> {
        // Adding 0 turns −0 into 0, which keeps rounding noise out of a diff.
        let rounded = |value: &f64, scale: f64| ((value * scale).round() / scale + 0.0).to_string();
        let mut writer = csv::Writer::from_writer(Vec::new());
        let header = ["tick", "node"].into_iter().chain(COLUMNS);
        writer.write_record(header).unwrap();
        for row in &self.rows {
            let cells = [row.tick.to_string(), row.node.clone()]
                .into_iter()
                .chain(row.place.iter().map(|value| rounded(value, 100.0)))
                .chain(row.turn.iter().map(|value| rounded(value, 1000.0)));
            writer.write_record(cells).unwrap();
        }
        writer.into_inner().unwrap()
    }

    /// Describes the first value that is too far from the recording in `file`.
    pub fn compare(&self, file: &Path) -> Result<(), String> {
        let recording =
            read(file).map_err(|why| format!("cannot read {}: {why}", file.display()))?;
        for (now, recorded) in self.rows.iter().zip(&recording) {
            let (tick, node) = (now.tick, &now.node);
            if (tick, node) != (recorded.tick, &recorded.node) {
                return Err(format!(
                    "{node} at tick {tick} stands where the recording has {} at tick {}",
                    recorded.node, recorded.tick
                ));
            }
            for (column, now, recorded, most) in now.beside(recorded, self.tolerance) {
                if !(-most..=most).contains(&(now - recorded)) {
                    return Err(format!(
                        "at tick {tick}, {column} of {node} is {now:.3}, and the recording has \
                         {recorded} ± {most}"
                    ));
                }
            }
        }
        match (self.rows.len(), recording.len()) {
            (now, recorded) if now == recorded => Ok(()),
            (now, recorded) => Err(format!("{now} rows, and the recording has {recorded}")),
        }
    }
}

fn read(file: &Path) -> Result<Vec<Row>, Box<dyn std::error::Error>> {
    let mut rows = Vec::new();
    for record in csv::Reader::from_path(file)?.records() {
        let record = record?;
        rows.push(Row::parse(&record).ok_or_else(|| format!("{record:?} is not a pose"))?);
    }
    Ok(rows)
}
