//! Room 5. A flinch frees the key, the key frees a crate that is heavy enough to fell the waiter,
//! and the fallen waiter holds the door open for a while.

use super::prelude::*;

pub const HALL: Hall = Hall {
    name: "ASSEMBLY",
    half_width: 8.0,
    eaves: 6.4,
    roof: Roof::Sawtooth,
    wall: Paint::MintWall,
    glazing: Paint::DayGlazing,
    light: Light {
        ambient: [146, 156, 150],
        sun: [228, 232, 214],
        sky: [160, 205, 235],
    },
    outlooks: [Outlook::Line, Outlook::Line],
    emblem: Emblem::Windows,
};

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    let key = site.guard(&[[3.0, 12.0], [3.0, 17.0]])?;
    let [_, core] = site.waiter("Waiter", Prop::Core, &[[-4.0, 13.0], [-4.0, 18.0]])?;
    site.prop(Prop::LightCrate, [-0.7, 0.0, 8.0])?;
    site.prop(Prop::MediumCrate, [5.5, 0.0, 24.0])?;
    site.floor_with_hole([0.0, length], [4.0, 3.0], [7.0, 7.0])?;
    site.line_across(16.5)?;
    site.lamp([-4.5, 23.0])?;

    let lock = site.on_post(Part::Lock, [6.0, 19.5])?;
    let hood = site.case(
        "Hood",
        RigidBodyType::KinematicPositionBased,
        ([5.5, 0.9, 24.0], [1.8; 3]),
        SHUT_CASE,
    );
    site.slide(hood, [0.0, 2.6, 0.0], &[lock]);
    let plate = site.plate(Part::RobotPlate, "Plate", [-4.5, 0.0, 23.0], 3.0)?;
    let door = site.way_out(length, &[plate])?;
    site.hints(checkpoint, &[
        (
            [
                "Hold {Throw} to throw harder",
                "The guard has a loose grip",
                "Throw the gold crate at the guard, and it drops its key",
            ],
            key,
        ),
        (
            [
                "",
                "Something else here is as gold as the key",
                "Bring the key to the gold lock, which lifts the glass",
            ],
            lock,
        ),
        (
            [
                "",
                "The waiter's arms are steady. Its legs may not be",
                "Throw the red crate at the waiter, as hard as you can",
            ],
            core,
        ),
        (
            [
                "",
                "Whose shape is on the plate?",
                "Drag the fallen waiter on to the plate, and leave with the core before it gets up",
            ],
            door,
        ),
    ]);
    Ok(())
}
