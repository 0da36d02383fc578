//! What must hold in every tick and from census to census, and a count of what happened.

use crate::{
    Failure, HEAP,
    yard::{DOOR, FLOOR, KEPT, KEPT_COUNT, LINK, MIRRORED, RIDER, ROBOTS, Yard},
};
use fyrox::core::log::MessageKind;
use hit_react::{Outcome, Posture};
use std::{
    collections::BTreeMap,
    fmt::Debug,
    hash::{DefaultHasher, Hasher},
};
use tests::*;
use whalium::{EventKind, ResetCause, StreamedRoom};

/// A prop or a robot that is gone, or off the floor, for this many seconds is lost.
const LOST_AFTER: f64 = 30.0;
/// The heap may differ by this share between two parts of a run.
const FLAT: f64 = 0.01;

/// The warnings that the manual says this kind of play gives.
const EXPECTED: [&str; 2] = ["is in its home", "is missing. Restoring integrity"];

/// A run that lacks any of these has not tested what it says.
const MUST_HAPPEN: &[&str] = &[
    "character_resets",
    "deletions",
    "deletions_after_a_load",
    "deletions_before_a_save",
    "door_grabs",
    "freezes",
    "get_ups",
    "get_ups_on_the_lift",
    "grabs",
    "grabs_on_the_lift",
    "hitches",
    "impacts",
    "kills",
    "knock_downs",
    "landings",
    "mirrored_falls",
    "mode_changes",
    "paused_physics",
    "pearl_influences",
    "profile_reloads",
    "prop_blasts",
    "prop_impacts",
    "reactions",
    "rebirths",
    "resets",
    "rests",
    "room_loads",
    "rope_grabs",
    "saves_and_loads",
    "slow_physics",
    "staggers",
    "throws",
    "tiny_steps",
    "travels",
    "zero_steps",
];

#[derive(Default)]
pub struct Audit {
    /// The game time so far.
    pub seconds: f64,
    trace: bool,
    counts: BTreeMap<&'static str, u64>,
    /// Every bit of every node's transform in every tick.
    poses: DefaultHasher,
    /// When each kept prop and each robot was last seen over the floor.
    last_seen: BTreeMap<String, f64>,
    loaded: [bool; 3],
    postures: [Posture; ROBOTS],
}

impl Audit {
    pub fn new(trace: bool) -> Self {
        Self {
            trace,
            ..Self::default()
        }
    }

    pub fn note(&mut self, what: &'static str, detail: impl Debug) {
        *self.counts.entry(what).or_default() += 1;
        if self.trace {
            eprintln!("{:.3} {what} {detail:?}", self.seconds);
        }
    }

    pub fn tick(&mut self, yard: &mut Yard) -> Result<(), Failure> {
        self.seconds += f64::from(yard.stage.dt);
        self.count_postures(yard);
        self.count_events(yard);
        for message in yard.stage.headless.take_log().collect::<Vec<_>>() {
            let expected = EXPECTED.iter().any(|words| message.content.contains(words));
            if message.kind == MessageKind::Error || !expected {
                return Err(format!("the engine logged: {}", message.content).into());
            }
            self.note("expected_warnings", message.content);
        }
        self.look_at_nodes(yard)?;
        self.look_for_props(yard)
    }

    fn count_postures(&mut self, yard: &Yard) {
        for (index, robot) in yard.robots.into_iter().enumerate() {
            let now = yard.stage.posture(robot);
            match (
                index,
                std::mem::replace(&mut self.postures[index], now),
                now,
            ) {
                (MIRRORED, Posture::Standing, Posture::Down) => self.note("mirrored_falls", ()),
                (RIDER, Posture::Down, Posture::GettingUp) if yard.is_on_lift() => {
                    self.note("get_ups_on_the_lift", ())
                }
                _ => {}
            }
        }
    }

    fn count_events(&mut self, yard: &mut Yard) {
        for event in yard.stage.hit_events() {
            let what = match event {
                hit_react::EventKind::Started { by: Some(_), .. } => "impacts",
                hit_react::EventKind::Started { .. } => "reactions",
                hit_react::EventKind::KnockedDown => "knock_downs",
                hit_react::EventKind::GotUp => "get_ups",
                hit_react::EventKind::StaggerStarted => "staggers",
                hit_react::EventKind::Struck {
                    outcome: Ok(Outcome::Killed),
                    ..
                } => "kills",
                hit_react::EventKind::Landed { .. } => "landings",
                hit_react::EventKind::CameToRest => "rests",
                _ => continue,
            };
            self.note(what, event);
        }
        for event in yard.stage.all_prop_events() {
            let name = yard
                .stage
                .graph()
                .try_get_node(event.node)
                .map_or("", |node| node.name());
            let is_on_lift =
                |glove: Handle<Node>| (yard.stage.position(glove) - yard.lift_top()).amax() < 3.0;
            let what = match event.kind {
                EventKind::PickedUp { .. } if name == DOOR => "door_grabs",
                EventKind::PickedUp { .. } if name.starts_with(LINK) => "rope_grabs",
                EventKind::PickedUp { glove, .. } if is_on_lift(glove) => "grabs_on_the_lift",
                EventKind::PickedUp { .. } => "grabs",
                EventKind::Thrown { .. } => "throws",
                EventKind::MoveabilityChanged(_) => "mode_changes",
                EventKind::Reset(ResetCause::Destroyed) => "rebirths",
                EventKind::Reset(_) => "resets",
                EventKind::Travelled => "travels",
                EventKind::InfluenceChanged(by) if by.pulling_pearl || by.pushing_pearl => {
                    "pearl_influences"
                }
                _ => continue,
            };
            self.note(what, event);
        }
        for impact in yard.stage.other_events().impacts {
            self.note("prop_impacts", impact);
        }
        for (index, room) in yard.rooms.into_iter().enumerate() {
            let loaded = yard.stage.script::<StreamedRoom>(room).is_loaded();
            if !std::mem::replace(&mut self.loaded[index], loaded) && loaded {
                self.note("room_loads", index);
            }
        }
    }

    fn look_at_nodes(&mut self, yard: &Yard) -> Result<(), Failure> {
        for node in yard.stage.graph().linear_iter() {
            let motion = node.cast::<RigidBody>().map(|b| [b.lin_vel(), b.ang_vel()]);
            let transform = node.global_transform();
            for number in transform.iter().chain(motion.iter().flatten().flatten()) {
                if !number.is_finite() {
                    return Err(format!("\"{}\" is not finite", node.name()).into());
                }
                self.poses.write_u32(number.to_bits());
            }
        }
        Ok(())
    }

    fn look_for_props(&mut self, yard: &Yard) -> Result<(), Failure> {
        let stage = &yard.stage;
        let props = yard.props().into_iter().map(|prop| &stage.graph()[prop]);
        let kept = props.filter(|prop| prop.name().starts_with(KEPT));
        let mut places = BTreeMap::new();
        for prop in kept {
            if places
                .insert(prop.name_owned(), prop.global_position())
                .is_some()
            {
                return Err(format!("there are two of \"{}\"", prop.name()).into());
            }
        }
        for (index, &robot) in yard.robots.iter().enumerate() {
            let pelvis = stage.reacting(robot).limbs().next();
            let place = pelvis.map(|limb| stage.drawn(limb.bone).translation.vector);
            places.extend(place.map(|place| (format!("Robot {index}"), place)));
        }
        for (name, place) in &places {
            let beyond = (place - FLOOR.0).abs() - FLOOR.1 / 2.0;
            if beyond.xz().max() < 1.0 && (-0.5..20.0).contains(&place.y) {
                self.last_seen.insert(name.clone(), self.seconds);
            }
        }
        let is_lost = |(_, seen): &(&String, &f64)| self.seconds - **seen > LOST_AFTER;
        match self.last_seen.iter().find(is_lost) {
            Some((name, seen)) => {
                let now = places.get(name);
                Err(format!("\"{name}\" was lost at {seen:.3} s, and is at {now:?}").into())
            }
            None if self.seconds > 1.0
                && self.last_seen.len() != KEPT_COUNT + yard.robots.len() =>
            {
                Err("a prop or a robot never appeared".into())
            }
            None => Ok(()),
        }
    }

    pub fn digest(&self) -> u64 {
        self.poses.finish()
    }

    /// A `name value` line for each count.
    pub fn summary(&self) -> Result<String, Failure> {
        if let Some(what) = MUST_HAPPEN.iter().find(|w| !self.counts.contains_key(*w)) {
            return Err(format!("there were no {what}; play for longer").into());
        }
        let counts = self.counts.iter().map(|(what, n)| format!("{what} {n}\n"));
        Ok(format!("seconds {:.0}\n", self.seconds) + &counts.collect::<String>())
    }
}

/// The size of a tidy yard.
pub struct Census {
    nodes: u32,
    heap_kib: usize,
}

impl Census {
    pub fn take(yard: &Yard) -> Self {
        let stats = HEAP.stats();
        Self {
            nodes: yard.stage.graph().node_count(),
            heap_kib: (stats.bytes_allocated - stats.bytes_deallocated) / 1024,
        }
    }

    /// Fails unless both are flat. Returns the nodes, and the median heap of the middle and the
    /// last third: in the first, buffers are still growing to their working size.
    pub fn compare(censuses: &[Self]) -> Result<(u32, [usize; 2]), Failure> {
        let nodes: Vec<_> = censuses.iter().map(|census| census.nodes).collect();
        if nodes.len() < 3 || nodes.iter().any(|&count| count != nodes[0]) {
            return Err(format!("the number of nodes went {nodes:?}").into());
        }
        let [early, late] = [1, 2].map(|third| {
            let part = &censuses[third * nodes.len() / 3..(third + 1) * nodes.len() / 3];
            let mut heaps: Vec<_> = part.iter().map(|census| census.heap_kib).collect();
            heaps.sort();
            heaps[heaps.len() / 2]
        });
        if late as f64 > early as f64 * (1.0 + FLAT) {
            return Err(format!("the heap grew from {early} KiB to {late} KiB").into());
        }
        Ok((nodes[0], [early, late]))
    }
}
