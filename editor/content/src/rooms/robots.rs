//! Room 5. A flinch frees the key, the key frees a crate that is heavy enough to fell the waiter,
//! and the fallen waiter holds the door open for a while.

use crate::{
    Result,
    props::Prop,
    site::{Load, Site},
};
use fyrox::{
    core::pool::Handle,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use whalium::ResetZone;

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    let key = site.guard(&[[3.0, 12.0], [3.0, 17.0]])?;
    let core = site.waiter(&[[-4.0, 13.0], [-4.0, 18.0]])?;
    site.prop(Prop::LightCrate, [-0.7, 0.0, 8.0])?;
    site.prop(Prop::MediumCrate, [5.5, 0.0, 24.0])?;
    site.floor_with_hole([0.0, length], [4.0, 3.0], [7.0, 7.0]);

    let lock = site.lock([6.0, 19.5]);
    let hood = site.case(
        "Hood",
        RigidBodyType::KinematicPositionBased,
        ([5.5, 0.9, 24.0], [1.8; 3]),
        Some(0.15),
    );
    site.slide(hood, [0.0, 2.6, 0.0], &[lock]);
    site.wire(lock, &[[6.0, 0.0, 19.8], [6.0, 0.0, 23.0]]);
    let plate = site.plate("Plate", Load::Robot, [-4.5, 0.0, 23.0], 3.0);
    site.wire_to_door(plate, [-4.5, 24.6], length);
    let door = site.way_out(length, &[plate]);
    let curtain = site.porch_curtain(length);
    *site.script::<ResetZone>(curtain).spares_travellers = true;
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
