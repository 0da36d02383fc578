//! Room 7. The insight: the curtain sends a fallen robot home and lets a standing one through, so
//! nudge it on to the plate, and do not fell it.

use super::prelude::*;
use game::Door;
use hit_react::HitReact;

pub const HALL: Hall = Hall {
    name: "INSPECTION",
    half_width: 9.0,
    eaves: 5.8,
    roof: Roof::Mansard,
    wall: Paint::WhiteWall,
    glazing: Paint::DayGlazing,
    light: Light {
        ambient: [160, 164, 170],
        sun: [226, 230, 236],
        sky: [200, 222, 240],
    },
    outlooks: [Outlook::Line, Outlook::Racks],
    emblem: Emblem::Windows,
};

/// The pit's edges along Z, in metres. The island is beyond any jump, but not beyond the glove.
const GAP: [f32; 2] = [10.0, 24.0];
const ISLAND: f32 = 16.6;

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    site.spare_core();
    site.prop(Prop::LightCrate, [-3.2, 0.0, 8.0])?;
    site.prop(Prop::MediumCrate, [4.0, 0.0, 7.0])?;
    let robot = site.bystander(prefabs::ROBOT, "Trainee", [0.0, ISLAND + 0.6], checkpoint)?;
    let shove = site.art.resources.request("data/profiles/shove.hitreact");
    let impacts = &mut site.script::<HitReact>(robot).impacts;
    // No throw of a Light thing is too much for its feet.
    (impacts.profile, impacts.impulse_scalar) = (Some(shove), 2.2);
    site.floor_with_gap(length, GAP)?;
    site.floor("Island", [-2.2, ISLAND], [2.2, 22.4], 0.0)?;
    site.solid(
        "Backboard",
        Paint::Steel,
        span([-2.2, 0.0, 22.0], [2.2, 1.6, 22.4]),
    )?;
    site.lamp([0.0, ISLAND + 1.5])?;

    site.part(
        Part::Curtain,
        "Cage",
        span([-2.2, 0.05, 18.2], [2.2, 2.6, 22.0]),
    )?;
    let plate = site.part(
        Part::RobotPlate,
        "Plate",
        ([0.0, 0.0, 20.3], [4.2, 1.0, 3.2]),
    )?;
    let deck = span([-7.5, -3.0, GAP[0]], [-4.5, -2.6, GAP[1]]);
    let bridge = site.slider("Bridge", Paint::Bridge, deck, [0.0, 2.6, 0.0], &[plate])?;
    // Or a throw that misses would land out of reach.
    let (near, far, top) = (GAP[1], GAP[1] + 0.6, HALL.ridge());
    for block in [
        span([-4.5, 0.0, near], [9.0, 3.0, far]),
        span([-9.0, 0.0, near], [-7.5, 3.0, far]),
        span([-9.0, 3.0, near], [9.0, top, far]),
    ] {
        site.part(Part::Window, "Screen", block)?;
    }
    site.slider(
        "Screen's gate",
        Paint::Shutter,
        span([-7.5, 0.0, near + 0.1], [-4.5, 3.0, far - 0.1]),
        [0.0, -3.02, 0.0],
        &[bridge],
    )?;
    let door = site.way_out(length, &[plate])?;
    *site.script::<Door>(door).stays_open = true;
    site.hints(
        checkpoint,
        &[(
            [
                "",
                "The curtain stops what is thrown or dragged, but not what walks",
                "Hit the robot with light things, so that it staggers back on to the plate",
            ],
            bridge,
        )],
    );
    Ok(())
}
