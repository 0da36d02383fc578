//! Room 8. The insight: the bar that the runner kicks aside on every lap trips it, if something holds it shut.

use super::prelude::*;
use game::{Lever, Patrol};
use hit_react::HitReact;

pub const HALL: Hall = Hall {
    name: "TEST TRACK",
    half_width: 10.0,
    eaves: 6.0,
    roof: Roof::Vault,
    wall: Paint::OliveWall,
    glazing: Paint::DuskGlazing,
    light: Light {
        ambient: [146, 148, 156],
        sun: [232, 226, 216],
        sky: [200, 120, 80],
    },
    outlooks: [Outlook::Town, Outlook::Town],
    emblem: Emblem::Fans,
};

/// The two straights' X, and the two ends' Z, in metres.
const STRAIGHTS: [f32; 2] = [1.5, 8.0];
const ENDS: [f32; 2] = [9.5, 27.0];

/// No blow fells it, or shakes its tray.
fn add_runner(site: &mut Site) -> Result<Handle<Node>> {
    let ([inner, outer], [near, far]) = (STRAIGHTS, ENDS);
    let [runner, key] = site.waiter(
        "Runner",
        Prop::Key,
        &[[outer, far], [inner, far], [inner, near], [outer, near]],
    )?;
    let patrol = site.script::<Patrol>(runner);
    (*patrol.speed, *patrol.pause, *patrol.trips) = (4.0, 0.0, true);
    let script = site.script::<HitReact>(runner);
    (script.knock_down.strength, script.knock_down.rest_time) = (None, 3.0);
    for x in STRAIGHTS {
        site.trim(
            "Lane",
            Paint::Lane,
            span([x - 1.0, -0.01, near - 1.0], [x + 1.0, 0.01, far + 1.0]),
        );
    }
    for z in ENDS {
        site.trim(
            "Lane",
            Paint::Lane,
            span([inner + 1.0, -0.01, z - 1.0], [outer - 1.0, 0.01, z + 1.0]),
        );
    }
    Ok(key)
}

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    site.spare_core();
    site.prop(Prop::LightCrate, [-4.0, 0.0, 9.0])?;
    let key = add_runner(site)?;
    site.floor_with_hole([0.0, length], [3.6, 19.0], [6.2, 24.0])?;
    let bar = site.swinging(
        "Turnstile",
        Paint::Hazard,
        [STRAIGHTS[0] - 1.2, 16.0],
        (2.3, [0.3, 0.55]),
        0.0..1.6,
    );
    let mut spring = Lever::default();
    (*spring.arm, *spring.throw) = (bar, 180.0);
    site.scripted("Turnstile's spring", [0.0; 3], spring);
    site.lamp([STRAIGHTS[0], 16.0])?;

    // Its door opens only outwards, and its lock is out of a key's reach through the glass.
    site.case(
        "Booth",
        RigidBodyType::Static,
        ([-6.5, 1.3, 23.3], [2.8, 2.6, 2.6]),
        &[(0, 1.0), (0, -1.0), (2, 1.0), (1, 1.0)],
    );
    site.swinging(
        "Booth door",
        Paint::Grille,
        [-7.75, 21.9],
        (2.6, [0.05, 2.4]),
        0.0..2.2,
    );
    let lock = site.on_post(Part::Lock, [-6.5, 23.3])?;
    site.way_out(length, &[lock])?;
    site.hints(
        checkpoint,
        &[
            (
                [
                    "",
                    "Nothing that you throw will stop it. Watch what it does on every lap",
                    "Hold the striped bar shut with the glove, and the runner trips over it",
                ],
                key,
            ),
            (
                [
                    "",
                    "Follow the door's wire",
                    "Pull the booth open by its handle, and bring the key to the lock",
                ],
                lock,
            ),
        ],
    );
    Ok(())
}
