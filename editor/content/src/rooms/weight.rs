//! Room 1. Each crate has its plate. The Heavy one is dragged, so it needs the bridge that the
//! Light one raises.

use crate::{
    Result,
    art::{self, Finish, span},
    props::Prop,
    site::{Load, Site},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use game::PressurePlate;

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    site.prop(Prop::LightCrate, [-0.7, 0.0, 8.5])?;
    site.prop(Prop::MediumCrate, [5.0, 1.0, 16.5])?;
    site.prop(Prop::HeavyCrate, [-5.0, 0.0, 9.0])?;
    site.floor_with_gap(length, [13.0, 19.0]);
    site.floor("Pillar", [4.0, 15.5], [6.0, 17.5], 1.0);
    site.floor("Dais", [3.0, 7.0], [8.0, 12.0], 0.6);
    site.solid(
        "Step",
        Finish::Plain(art::CREAM),
        span([2.4, -0.1, 7.0], [3.0, 0.3, 12.0]),
    );
    site.slope(
        "Ramp",
        Finish::Plain(art::CREAM),
        [6.5, 0.0, 4.0],
        [6.5, 0.6, 7.0],
        [3.0, 0.7],
    );

    let light = site.plate("Light plate", Load::Light, [4.7, 0.6, 9.5], 1.8);
    let medium = site.plate("Medium plate", Load::Medium, [4.0, 0.0, 23.0], 2.0);
    let heavy = site.plate("Heavy plate", Load::Heavy, [-4.0, 0.0, 23.0], 2.2);
    for plate in [light, medium, heavy] {
        *site.script::<PressurePlate>(plate).ignores_player = true;
    }
    let deck = span([-2.0, -3.0, 13.0], [2.0, -2.6, 19.0]);
    let bridge = site.slider(
        "Bridge",
        Finish::Tiled(art::GOLD),
        deck,
        [0.0, 2.6, 0.0],
        &[light],
    );
    site.wire(
        light,
        &[
            [4.7, 0.6, 10.5],
            [4.7, 0.6, 12.0],
            [4.7, 0.0, 12.0],
            [4.7, 0.0, 12.5],
            [1.6, 0.0, 12.5],
            [1.6, 0.0, 12.8],
        ],
    );
    site.wire(
        light,
        &[
            [5.7, 0.6, 9.5],
            [8.0, 0.6, 9.5],
            [8.0, 2.0, 9.5],
            [8.0, 2.0, length],
            [1.8, 2.0, length],
        ],
    );
    site.wire_to_door(medium, [4.0, 24.1], length);
    site.wire_to_door(heavy, [-4.0, 24.2], length);
    let door = site.way_out(length, &[light, medium, heavy]);
    site.porch_curtain(length);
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
