//! A crowd in which every robot is staggering, against stock ragdolls.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, interleave, ratio},
    crowds::check_stock,
    robots::{self, Kind, Ragdoll},
    scenery,
};
use fyrox::scene::{graph::Graph, rigidbody::RigidBodyType};
use hit_react::HitReact;
use std::sync::Arc;
use tests::actors::punch;

const COUNT: usize = 100;
/// Each is shoved once in this many ticks, which is before it has stopped.
const SHOVE_EVERY: usize = 60;
const SETTLE: usize = 2 * SHOVE_EVERY + 10;

/// The shoves are spread evenly over the ticks, and come from the front and the back in turn.
fn staggering() -> Result<Case, Failure> {
    Case::new(format!("stagger_{COUNT}"), SETTLE, |headless, scene| {
        scenery::add_floor(&mut scene.graph);
        let (kind, places) = (Kind::Idle(Ragdoll::Shared), robots::grid(COUNT, 32, 3.0));
        let characters = robots::add(headless, scene, kind, places)?;
        let shoves = [7.0, -7.0].map(|speed| punch("shove", "chest", speed));
        Ok(Some(Arc::new(move |graph: &mut Graph, tick| {
            let due = characters
                .iter()
                .skip(tick % SHOVE_EVERY)
                .step_by(SHOVE_EVERY);
            for &character in due.filter(|_| tick > 0) {
                let script = graph.try_get_script_of_mut::<HitReact>(character).unwrap();
                let shove = &shoves[tick / SHOVE_EVERY % 2];
                script.hit(shove).expect("no shove is refused");
            }
        })))
    })
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let mut animated = robots::crowd("animated", Kind::Animated, COUNT, SETTLE)?;
    let mut stock = robots::crowd("stock_active", Kind::StockActive, COUNT, SETTLE)?;
    let mut crowd = staggering()?;
    interleave(&mut [&mut stock, &mut animated, &mut crowd], repeats);
    check_stock(&stock, RigidBodyType::Dynamic)?;
    let staggers = robots::scripts(crowd.graph()).filter(|script| script.is_staggering());
    crowd.require(staggers.count() == COUNT, "every character is staggering")?;
    let [ours, stock] = [&crowd, &stock].map(|case| case.added_to(&animated, COUNT));
    bounded("stagger_vs_stock", ratio(&ours, &stock));
    crowd.count_allocations();
    Ok(())
}
