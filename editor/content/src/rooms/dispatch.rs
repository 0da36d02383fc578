//! Room 9. The insight: a pearl between two levers holds both, the pulling one where they are thrown
//! together and the pushing one where they are thrown apart.

use super::prelude::*;
use game::Door;

pub const HALL: Hall = Hall {
    name: "DISPATCH",
    half_width: 10.0,
    eaves: 7.0,
    roof: Roof::Gable,
    wall: Paint::NightWall,
    glazing: Paint::NightGlazing,
    light: Light {
        ambient: [122, 118, 146],
        sun: [190, 186, 220],
        sky: [22, 26, 58],
    },
    outlooks: [Outlook::Town, Outlook::Racks],
    emblem: Emblem::Gears,
};

/// The pit's edges along Z, in metres.
const GAP: [f32; 2] = [16.0, 32.0];
/// The middle of each pair of levers, as X and Z. Neither is within the field of a pearl at the other.
const BAYS: [(&str, [f32; 2]); 2] = [("Left", [8.0, 11.5]), ("Right", [-8.0, 11.5])];

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    site.spare_core();
    site.floor_with_gap(length, GAP)?;
    site.line_across(24.0)?;
    let mut levers = Vec::new();
    for ((side, [x, z]), headings) in BAYS.into_iter().zip([[0.0, 180.0], [180.0, 0.0]]) {
        site.trim(
            &format!("{side} bay"),
            Paint::Lane,
            ([x, 0.0, z], [2.2, 0.02, 7.4]),
        );
        site.lamp([x, z])?;
        for ((end, off), heading) in [("near", -2.4), ("far", 2.4)].into_iter().zip(headings) {
            let lever = site.part(
                Part::Lever,
                &format!("{side} {end} lever"),
                ([x, 0.0, z + off], [1.0; 3]),
            )?;
            site.scene.graph[lever].set_rotation(art::yaw(heading));
            let arm = site.named(lever, "Arm");
            site.scene.graph[arm].set_name(format!("{side} {end} arm"));
            levers.push(lever);
        }
    }
    let deck = span([-1.5, -0.4, GAP[0] + 0.04], [1.5, 0.0, GAP[0] + 3.04]);
    let ferry = site.slider(
        "Ferry",
        Paint::Ferry,
        deck,
        [0.0, 0.0, GAP[1] - GAP[0] - 3.08],
        &levers,
    )?;
    let script = site.script::<Door>(ferry);
    (*script.stays_open, *script.time) = (false, 5.0);
    site.trim(
        "Ferry rail",
        Paint::Dark,
        span([-0.2, -0.7, GAP[0]], [0.2, -0.42, GAP[1]]),
    );

    let socket = site.on_post(Part::Socket, [-3.5, length - 2.0])?;
    site.lend(socket);
    site.way_out(length, &[socket])?;
    let across = site.landmark("Across", span([-10.0, -1.0, GAP[1]], [10.0, 1.0, length]));
    site.hints(checkpoint, &[
        (["", "Four levers, and two pearls. Look at which way each lever goes", "Stand on the ferry. Throw the pulling pearl between the levers that close, and the pushing one between those that part"], across),
        (["", "This door wants the core", "Bring the core over on the ferry, and hold it to the socket"], socket),
    ]);
    Ok(())
}
