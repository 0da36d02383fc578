//! Room 1. Each crate has its plate. The Heavy one is dragged, so it needs the bridge that the
//! Light one raises.

use super::prelude::*;
use game::PressurePlate;

pub const HALL: Hall = Hall {
    name: "GOODS IN",
    half_width: 8.0,
    eaves: 6.4,
    roof: Roof::Gable,
    wall: Paint::BuffWall,
    glazing: Paint::DayGlazing,
    light: Light {
        ambient: [150, 146, 144],
        sun: [235, 222, 196],
        sky: [150, 195, 240],
    },
    outlooks: [Outlook::Racks, Outlook::Town],
    emblem: Emblem::Windows,
};

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    site.prop(Prop::LightCrate, [-0.7, 0.0, 8.5])?;
    site.prop(Prop::MediumCrate, [5.0, 1.0, 16.5])?;
    site.prop(Prop::HeavyCrate, [-5.0, 0.0, 9.0])?;
    site.floor_with_gap(length, [13.0, 19.0])?;
    site.floor("Pillar", [4.0, 15.5], [6.0, 17.5], 1.0)?;
    site.floor("Dais", [3.0, 7.0], [8.0, 12.0], 0.6)?;
    site.solid(
        "Step",
        Paint::Terrace,
        span([2.4, -0.1, 7.0], [3.0, 0.3, 12.0]),
    )?;
    site.slope(
        "Ramp",
        Paint::Steel,
        [6.5, 0.0, 4.0],
        [6.5, 0.6, 7.0],
        [3.0, 0.7],
    )?;
    site.line_across(17.5)?;
    site.lamp([4.7, 9.5])?;

    let light = site.plate(Part::LightPlate, "Light plate", [4.7, 0.6, 9.5], 1.8)?;
    let medium = site.plate(Part::MediumPlate, "Medium plate", [4.0, 0.0, 23.0], 2.0)?;
    let heavy = site.plate(Part::HeavyPlate, "Heavy plate", [-4.0, 0.0, 23.0], 2.2)?;
    for plate in [light, medium, heavy] {
        *site.script::<PressurePlate>(plate).ignores_player = true;
    }
    let deck = span([-2.0, -3.0, 13.0], [2.0, -2.6, 19.0]);
    let bridge = site.slider("Bridge", Paint::Bridge, deck, [0.0, 2.6, 0.0], &[light])?;
    let door = site.way_out(length, &[medium, light, heavy])?;
    site.hints(
        checkpoint,
        &[
            (
                [
                    "Move with {Forward} {Left} {Back} {Right}. Aim at a crate, and hold {Pull}",
                    "A wire runs from the gold plate to the pit",
                    "Put the gold crate on the gold plate, and a bridge comes up",
                ],
                bridge,
            ),
            (
                [
                    "",
                    "The door has three lamps, and each plate has its pips",
                    "Drag the purple crate over the bridge, and pull the red one off its pillar",
                ],
                door,
            ),
        ],
    );
    Ok(())
}
