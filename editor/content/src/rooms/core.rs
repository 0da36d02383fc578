//! Room 6. The core goes through a curtain that a frozen crate lowers, past three pistons, and up to a
//! socket that charges it.

use super::prelude::*;
use game::{Shuttle, Socket};

pub const HALL: Hall = Hall {
    name: "PRESS SHOP",
    half_width: 8.0,
    eaves: 8.0,
    roof: Roof::Flat,
    wall: Paint::IronWall,
    glazing: Paint::DuskGlazing,
    light: Light {
        ambient: [134, 130, 140],
        sun: [220, 200, 190],
        sky: [70, 60, 90],
    },
    outlooks: [Outlook::Presses, Outlook::Presses],
    emblem: Emblem::Presses,
};

/// The pistons fire in a wave that travels as fast as the player runs.
fn add_gauntlet(site: &mut Site) -> Result<()> {
    site.floor("Causeway", [-1.0, 12.0], [1.0, 24.0], 0.0)?;
    for (number, (z, side)) in (1..).zip([(14.5, 1.0), (18.0, -1.0), (21.5, 1.0)]) {
        let ram = span([1.6 * side, 0.2, z - 0.7], [7.5 * side, 1.6, z + 0.7]);
        let piston = site.shuttle(
            Part::Piston,
            &format!("Piston {number}"),
            ram,
            [-2.5 * side, 0.0, 0.0],
            [1.9, 0.35, 0.15, 0.6],
        )?;
        *site.script::<Shuttle>(piston).delay = 0.78 * (number - 1) as f32;
        site.solid(
            "Housing",
            Paint::Dark,
            span([4.5 * side, -0.1, z - 1.0], [8.0 * side, 1.9, z + 1.0]),
        )?;
    }
    Ok(())
}

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    site.spare_core();
    site.prop(Prop::FrozenCrate, [5.0, 2.6, 8.5])?;
    site.floor_with_gap(length, [12.0, 24.0])?;
    add_gauntlet(site)?;
    site.lamp([0.0, 18.0])?;

    site.case(
        "Shaft",
        RigidBodyType::Static,
        ([5.0, 2.0, 8.5], [1.9, 4.0, 1.9]),
        SHUT_CASE,
    );
    let plate = site.plate(Part::HeavyPlate, "Plate", [5.0, 0.0, 8.5], 1.7)?;
    let pelmet = site.body(
        "Pelmet",
        RigidBodyType::KinematicPositionBased,
        [0.0, 4.0, 11.25],
        &[(Paint::Dark, ([0.0; 3], [16.0, 0.2, 0.3]))],
    );
    site.slide(pelmet, [0.0, -4.12, 0.0], &[plate]);
    let curtain = site.part(
        Part::Curtain,
        "Curtain",
        ([0.0, -2.0, 0.0], [16.0, 3.8, 0.2]),
    )?;
    site.scene.graph.link_nodes(curtain, pelmet);

    site.solid(
        "Charger",
        Paint::Cream,
        span([-4.4, 5.3, 30.45], [-2.6, 8.0, 31.35]),
    )?;
    let socket = site.part(Part::Socket, "Socket", ([-3.5, 5.8, 30.0], [1.0; 3]))?;
    *site.script::<Socket>(socket).radius = 0.9;
    site.lend(socket);
    site.way_out(length, &[socket])?;
    let across = site.landmark("Across", span([-8.0, -1.0, 24.0], [8.0, 1.0, length]));
    site.hints(checkpoint, &[
        (["", "The glove cannot reach through glass. What can?", "Throw a pearl near the frozen crate. It falls on the plate, and the curtain comes down"], pelmet),
        (["", "The pistons keep time", "Run just behind the first piston's stroke, and do not stop"], across),
        (["", "Follow the door's wire up", "Leave the core under the socket, and throw the pulling pearl up there"], socket),
    ]);
    Ok(())
}
