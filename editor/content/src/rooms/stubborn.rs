//! Room 2. Frozen slabs are the way across, and afterwards the weights. A piston clears the plate
//! unless all three land on it together, as a clump.

use super::prelude::*;
use game::{Checkpoint, Shuttle};

pub const HALL: Hall = Hall {
    name: "COLD STORE",
    half_width: 8.0,
    eaves: 6.6,
    roof: Roof::Flat,
    wall: Paint::FrostWall,
    glazing: Paint::DayGlazing,
    light: Light {
        ambient: [146, 162, 180],
        sun: [196, 216, 236],
        sky: [190, 215, 235],
    },
    outlooks: [Outlook::Racks, Outlook::Racks],
    emblem: Emblem::Fans,
};

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    site.prop(Prop::StepBlock, [3.5, 0.0, 7.5])?;
    site.named_prop(Prop::BoltedSlab, "Bolted shelf", [-5.0, 0.0, 6.5])?;
    site.prop(Prop::BoltedSlab, [0.0, 1.7, 15.6])?;
    let mut slabs = Vec::new();
    for (number, foot) in (1..).zip([[1.0, 1.5, 17.6], [-0.4, 1.3, 19.4], [0.9, 1.0, 21.3]]) {
        slabs.push(site.named_prop(Prop::FrozenSlab, &format!("Slab {number}"), foot)?);
    }
    *site.script::<Checkpoint>(checkpoint).returns = slabs;
    site.floor_with_gap(length, [14.0, 23.0])?;
    site.floor("Terrace", [-8.0, 11.0], [8.0, 14.02], 2.0)?;
    site.lamp([3.5, 7.5])?;
    site.lamp([-5.0, 25.4])?;

    let plate = site.plate(Part::TriplePlate, "Plate", [-5.0, 0.0, 25.4], 3.4)?;
    let ram = span([-6.7, 0.03, 27.3], [-3.3, 0.8, 33.3]);
    let sweeper = site.shuttle(
        Part::Piston,
        "Sweeper",
        ram,
        [0.0, 0.0, -4.9],
        [2.2, 0.8, 0.1, 1.0],
    )?;
    *site.script::<Shuttle>(sweeper).stopped_by = plate;
    site.solid(
        "Housing",
        Paint::Dark,
        span([-7.0, 0.0, 28.0], [-3.0, 1.3, length]),
    )?;
    let door = site.way_out(length, &[plate])?;
    let terrace = site.landmark("On the terrace", span([-8.0, 1.8, 11.2], [8.0, 4.0, 14.0]));
    let across = site.landmark("Across", span([-8.0, -0.2, 23.0], [8.0, 1.0, length]));
    site.hints(checkpoint, &[
        (
            [
                "{Jump} jumps",
                "The terrace is two jumps high",
                "The block will not be shoved, but it can be dragged. Drag it to the terrace, and climb it",
            ],
            terrace,
        ),
        (
            [
                "",
                "Not all that hangs in the air is about to fall",
                "Frosted things stay put until the glove takes them. Jump from slab to slab",
            ],
            across,
        ),
        (
            [
                "",
                "The piston is too quick for one at a time. Look at the way you came",
                "Pull all three slabs into one clump, and drop that on the plate",
            ],
            door,
        ),
    ]);
    Ok(())
}
