//! Room 4. An orb that cannot be picked up is pushed out to an island, and from there across the
//! field. It gets to its socket only if the pulling pearl is waiting to catch it.

use super::prelude::*;
use game::{Landmark, Shuttle, Socket, TokenKind};

pub const HALL: Hall = Hall {
    name: "FOUNDRY",
    half_width: 8.0,
    eaves: 7.5,
    roof: Roof::Vault,
    wall: Paint::SootWall,
    glazing: Paint::DuskGlazing,
    light: Light {
        ambient: [150, 140, 140],
        sun: [236, 208, 190],
        sky: [120, 84, 96],
    },
    outlooks: [Outlook::Presses, Outlook::Town],
    emblem: Emblem::Gears,
};

/// The lane's X, the island's Z, and the height of the island's rim, in metres.
const LANE: f32 = 5.5;
const ISLAND: f32 = 19.0;
const RIM: f32 = 0.6;

/// A gutter up to a funnel, which centres the orb and is its ramp afterwards.
fn add_island(site: &mut Site) -> Result<()> {
    site.slope(
        "Gutter",
        Paint::Cream,
        [LANE, 0.0, 10.0],
        [LANE, RIM, ISLAND - 1.4],
        [1.4, 0.2],
    )?;
    for x in [LANE - 0.62, LANE + 0.62] {
        site.slope(
            "Rail",
            Paint::Steel,
            [x, 0.25, 8.2],
            [x, RIM + 0.18, ISLAND - 1.4],
            [0.2, 0.45],
        )?;
    }
    for [x, z] in [[1.4, 0.0], [-1.4, 0.0], [0.0, 1.4], [0.0, -1.4]] {
        site.slope(
            "Funnel",
            Paint::Cream,
            [LANE, 0.15, ISLAND],
            [LANE + x, RIM, ISLAND + z],
            [2.8, 0.2],
        )?;
    }
    site.floor(
        "Island",
        [LANE - 1.4, ISLAND - 1.4],
        [8.0, ISLAND + 1.4],
        0.1,
    )?;
    site.solid(
        "Backboard",
        Paint::WhiteWall,
        span(
            [LANE - 1.5, FOOTING, ISLAND + 1.3],
            [8.0, 3.6, ISLAND + 1.8],
        ),
    )?;
    Ok(())
}

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    let orb = site.prop(Prop::Orb, [LANE, 0.0, 9.0])?;
    site.floor_with_gap(length, [10.0, 26.0])?;
    add_island(site)?;
    site.target("Lane target", Paint::PushingTarget, [LANE, 0.45, 7.7], 0.0);
    site.solid(
        "Island target",
        Paint::Steel,
        ([7.2, 0.9, ISLAND + 0.5], [0.9; 3]),
    )?;
    site.solid(
        "Socket target",
        Paint::Steel,
        ([-3.95, 3.0, ISLAND + 1.0], [0.9; 3]),
    )?;
    site.solid(
        "Tower",
        Paint::WhiteWall,
        span([-5.0, FOOTING, ISLAND - 2.0], [-4.4, 4.2, ISLAND + 2.0]),
    )?;
    site.lamp([LANE, ISLAND - 0.5])?;
    site.lamp([-3.0, ISLAND - 0.5])?;
    let socket = site.part(
        Part::Socket,
        "Socket",
        ([-3.8, 3.0, ISLAND - 0.1], [1.45; 3]),
    )?;
    let script = site.script::<Socket>(socket);
    (*script.takes, *script.radius) = (TokenKind::Orb, 1.3);

    // It starts on the far side, and gets here about when the player does.
    let deck = span([-1.5, -0.4, 22.96], [1.5, 0.0, 25.96]);
    let ferry = site.shuttle(
        Part::Ferry,
        "Ferry",
        deck,
        [0.0, 0.0, -12.92],
        [1.5, 3.2, 2.2, 3.5],
    )?;
    *site.script::<Shuttle>(ferry).started_by = socket;
    site.trim(
        "Ferry rail",
        Paint::Dark,
        span([-0.2, -0.7, 10.0], [0.2, -0.42, 26.0]),
    );
    site.way_out(length, &[socket])?;
    let island = site.landmark("On the island", ([LANE, 0.6, ISLAND], [2.0, 1.0, 2.0]));
    *site.script::<Landmark>(island).waits_for = orb;
    site.hints(checkpoint, &[
        (
            [
                "{PushingPearl} throws the pushing pearl",
                "The orb cannot be carried, but it rolls",
                "Throw the pushing pearl just behind the orb, and send it up the gutter to the island",
            ],
            island,
        ),
        (
            [
                "",
                "Neither pearl reaches the whole way",
                "Set the pulling pearl beside the socket first. Then throw the pushing one just left of the orb",
            ],
            socket,
        ),
    ]);
    Ok(())
}
