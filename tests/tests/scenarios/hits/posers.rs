//! A game's own scripts that pose bones, before HitReact and after it.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use hit_react::Role;
use knockabout_support::scene::space::angle_between;
use tests::{actors::*, cast::*, *};

const LOOK: f32 = 40.0;

/// Keeps a head turned aside.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0e6f3b7a-52d1-4c98-a4e0-71b9c3d5f220")]
struct Look {
    head: Handle<Node>,
}

impl ScriptTrait for Look {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.scene.graph[self.head].set_rotation(yaw(LOOK));
        Ok(())
    }
}

#[test]
fn a_flinch_is_blended_over_an_earlier_scripts_pose_and_overwritten_by_a_later_ones() {
    for (is_earlier, flinch) in [(true, 5.0..60.0), (false, 0.0..0.1)] {
        let mut stage = Stage::with_floor();
        let one = stage.add(Build::Person, Vec3::zeros());
        let head = stage.named(one, "Head");
        let script = stage.orders(one).clone();
        let node = &mut stage.graph_mut()[one];
        if is_earlier {
            node.remove_script(0);
            node.add_script(Look { head });
            node.add_script(script);
        } else {
            node.add_script(Look { head });
        }
        stage.run(0.2);
        let neck = stage.bone(one, Role::Neck);
        let off_aim = |stage: &mut Stage| {
            let turn = stage.drawn(neck).rotation.inverse() * stage.drawn(head).rotation;
            angle_between(&turn, &yaw(LOOK)).to_degrees()
        };
        stage.hit(one, &punch("melee", "head", 4.0)).unwrap();
        assert_in!(stage.peak(2.0, off_aim), flinch);
        assert_in!(off_aim(&mut stage), 0.0..0.1);
    }
}
