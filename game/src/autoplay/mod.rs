//! Plays the first room with no window, through the player's own intents.

mod journal;
mod pilot;

pub use journal::{Entry, Happening};

use fyrox::scene::Scene;
use knockabout_support::{headless::Headless, space::Vec3};
use pilot::Pilot;
use whalium::GloveIntent;

/// How a run went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What happened, in order.
    pub entries: Vec<Entry>,
    /// The step that it could not finish, if it did not reach the exit.
    pub stuck_at: Option<String>,
    /// Game time, in seconds.
    pub seconds: f32,
}

/// Plays `scene`, which must have the first room's nodes, as fast as the machine allows.
pub fn play(engine: &mut Headless, scene: Scene) -> Report {
    let mut pilot = Pilot::new(engine, scene);
    let stuck_at = route(&mut pilot).err();
    pilot.finish(stuck_at)
}

fn route(pilot: &mut Pilot) -> Result<(), String> {
    let (light, medium, robot) = (
        pilot.find("Light crate")?,
        pilot.find("Medium crate")?,
        pilot.find("Robot")?,
    );
    let (pit, plate, door, exit) = (
        pilot.find("Pit")?,
        pilot.find("Plate")?,
        pilot.find("Door")?,
        pilot.find("Exit")?,
    );

    pilot.fetch(light)?;
    pilot.walk_to(pilot.position(robot) - Vec3::z() * 6.0)?;
    pilot.throw_at(robot)?;
    pilot.wait_for("the robot to flinch", |happening| {
        matches!(happening, Happening::Flinched { .. })
    })?;
    pilot.wait_for("the robot to recover", |happening| {
        matches!(happening, Happening::Recovered { .. })
    })?;

    pilot.fetch(light)?;
    pilot.carry_to(pilot.position(pit), 3.0)?;
    pilot.tell(GloveIntent::Drop);
    pilot.wait_for("the crate to come home", |happening| {
        matches!(happening, Happening::Reset { .. })
    })?;
    pilot.walk_to(Vec3::zeros())?;
    pilot.fetch(light)?;
    pilot.tell(GloveIntent::Drop);

    pilot.fetch(medium)?;
    pilot.carry_to(pilot.position(plate), 2.0)?;
    pilot.tell(GloveIntent::Drop);
    pilot.wait_for("the door to open", |happening| {
        *happening == Happening::DoorOpened
    })?;
    pilot.walk_to(pilot.position(door) - Vec3::z() * 1.5)?;
    pilot.walk_to(pilot.position(exit))?;
    pilot.wait_for("the exit", |happening| *happening == Happening::ReachedExit)
}
