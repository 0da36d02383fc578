//! From lying on the floor back to the animation, through a get-up clip if there is one.
//!
//! The clip is a copy that plays here, so it needs no place in the character's state machine.

use super::{Ground, footing};
use crate::{
    Role, SCRIPT_NAME,
    body::{Body, Place},
};
use fyrox::{
    generic_animation::value::{TrackValue, ValueBinding},
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationPlayer},
        graph::Graph,
    },
};
use knockabout_support::{
    names,
    script::{self, sane},
    space::{self, Frame, Pose, Quat, Vec3, blend, flat, is_under, renormalised},
};

pub struct Rise {
    clip: Option<Animation>,
    /// Each bone as it lay, and its turn from there to the clip as of the last tick.
    lying: Vec<(Place, Quat)>,
    floor: f32,
    /// How far the lowest limb was above the floor as it lay, or 0.
    sunk: f32,
    time: f32,
}

pub fn local_places(graph: &Graph, body: &Body) -> Vec<Place> {
    let place = |&bone| {
        graph
            .try_get_node(bone)
            .map_or_else(|_| Place::default(), |n| Place::of(n.local_transform()))
    };
    body.bones.iter().map(place).collect()
}

fn smooth(share: f32) -> f32 {
    crate::Curve::HermiteCubic.at(share)
}

fn find_clip(ground: &Ground) -> Option<Animation> {
    let Ground {
        graph,
        body,
        settings,
        ..
    } = ground;
    let chest = body.names.role(Role::Chest).map_or(0, |bone| bone.limb);
    let forward = |limb: usize| {
        Frame::of(graph, body.limbs[limb].nodes.bone).rotation * body.limbs[limb].forward
    };
    let (field, name) = match (forward(0) + forward(chest)).y > 0.0 {
        true => ("face_up_clip", settings.face_up_clip.trim()),
        false => ("face_down_clip", settings.face_down_clip.trim()),
    };
    if name.is_empty() {
        return None;
    }
    let players = || {
        graph
            .traverse_iter(body.root)
            .filter_map(|(_, node)| node.cast::<AnimationPlayer>())
    };
    let clips = || players().flat_map(|player| player.animations().iter());
    let Some(mut clip) = clips().find(|clip| clip.name() == name).cloned() else {
        let nearest = names::quoted(&names::nearest(name, clips().map(Animation::name), 3));
        let fault = format!(
            "`{field}` names \"{name}\", which is not one of its clips; the nearest are {nearest}"
        );
        script::report(SCRIPT_NAME, graph, body.root, fault);
        return None;
    };
    clip.set_root_motion_settings(None);
    let speed = if clip.speed() > 0.0 {
        clip.speed()
    } else {
        1.0
    };
    clip.set_loop(false).set_speed(speed).rewind().tick(0.0);
    Some(clip)
}

fn lowest(graph: &Graph, body: &Body) -> f32 {
    let bottoms = body
        .limbs
        .iter()
        .map(|limb| limb.solid.bottom(&Frame::of(graph, limb.nodes.bone).pose()));
    bottoms.fold(f32::INFINITY, f32::min)
}

impl Rise {
    /// Moves the root under the body, turned so that the clip starts as the body lies. The bones
    /// stay where they are in the world, so nothing is seen to move.
    pub fn begin(ground: &mut Ground) -> Self {
        let body = ground.body;
        let limbs: Vec<Pose> = body
            .limbs
            .iter()
            .map(|limb| Frame::of(ground.graph, limb.nodes.bone).pose())
            .collect();
        let frozen = local_places(ground.graph, body);
        let bottom = lowest(ground.graph, body);
        let mut rise = Self {
            clip: find_clip(ground),
            lying: Vec::new(),
            floor: 0.0,
            sunk: 0.0,
            time: 0.0,
        };
        if let Some(suspension) = &ground.memory.suspension {
            suspension.restore_colliders(ground.graph, ground.here);
        }

        ground.writer.undo(ground.graph);
        for (index, running) in local_places(ground.graph, body).into_iter().enumerate() {
            ground.writer.write(
                ground.graph,
                body.bones[index],
                rise.clip_place(body, index, running),
            );
        }
        let (start, root) = (
            Frame::of(ground.graph, body.limbs[0].nodes.bone).pose(),
            Frame::of(ground.graph, body.root).pose(),
        );
        let between = limbs[0].rotation * start.rotation.inverse();
        let turn = Quat::from_axis_angle(&Vec3::y_axis(), 2.0 * between.j.atan2(between.w));
        let pelvis = limbs[0].translation.vector;
        let wanted = pelvis - turn * flat(start.translation.vector - root.translation.vector);
        let footing = footing::find(ground, wanted, pelvis, turn);
        move_root(
            ground,
            &root,
            &space::pose(footing.root, turn * root.rotation),
        );
        (rise.floor, rise.sunk) = (footing.floor, (bottom - footing.floor).min(0.0));

        for (&bone, place) in body.bones.iter().zip(frozen) {
            ground.writer.write(ground.graph, bone, place);
        }
        for (limb, pose) in body.limbs.iter().zip(&limbs) {
            ground.writer.place(ground.graph, limb.nodes.bone, pose);
        }
        rise.lying = local_places(ground.graph, body)
            .into_iter()
            .map(|place| (place, Quat::identity()))
            .collect();
        rise
    }

    /// A bone's place in the clip. What the clip has no track for comes from `running`.
    fn clip_place(&self, body: &Body, index: usize, running: Place) -> Place {
        let pose = self
            .clip
            .as_ref()
            .and_then(|clip| clip.pose().poses().get(&body.bones[index]));
        let values = pose.into_iter().flat_map(|pose| &pose.values.values);
        values.fold(running, |place, value| {
            match (&value.binding, value.value.clone()) {
                (ValueBinding::Position, TrackValue::Vector3(position)) => {
                    Place { position, ..place }
                }
                (ValueBinding::Rotation, TrackValue::UnitQuaternion(rotation)) => {
                    Place { rotation, ..place }
                }
                _ => place,
            }
        })
    }

    /// Poses the next tick. False, with the pose left to the animation, once it is over.
    pub fn advance(&mut self, ground: &mut Ground) -> bool {
        let Ground {
            graph,
            body,
            writer,
            ..
        } = ground;
        let blend_time = sane(ground.settings.blend_time, 0.05, 10.0, 0.4);
        let length = self
            .clip
            .as_ref()
            .map_or(0.0, |clip| clip.length() / clip.speed())
            .max(2.0 * blend_time);
        self.time += ground.dt;
        if self.time >= length {
            return false;
        }
        let off_floor = smooth(
            self.time
                / if self.clip.is_some() {
                    blend_time
                } else {
                    length
                },
        );
        let into_running = smooth(1.0 - (length - self.time) / blend_time);
        if let Some(clip) = &mut self.clip {
            clip.tick(ground.dt);
        }
        for (index, &bone) in body.bones.iter().enumerate() {
            let Ok(node) = graph.try_get_node(bone) else {
                continue;
            };
            let running = Place::of(node.local_transform());
            let clip = self.clip_place(body, index, running);
            let target = blend(&clip.rotation, &running.rotation, into_running);
            let (lying, last) = &mut self.lying[index];
            // The short way round can change sides as the target moves, which would be a pop.
            let turn = lying.rotation.inverse() * target;
            *last = if turn.dot(last) < 0.0 {
                Quat::new_unchecked(-turn.into_inner())
            } else {
                turn
            };
            let angle = 2.0 * last.imag().norm().atan2(last.w);
            let part = last.imag().try_normalize(1e-9).unwrap_or_default() * (angle * off_floor);
            let position = lying.position.lerp(
                &clip.position.lerp(&running.position, into_running),
                off_floor,
            );
            writer.write(
                graph,
                bone,
                Place {
                    position,
                    rotation: renormalised(lying.rotation * Quat::from_scaled_axis(part)),
                },
            );
        }
        self.keep_above_floor(ground, 1.0 - into_running);
        true
    }

    /// Blending each bone by itself would swing the legs through the floor.
    fn keep_above_floor(&self, ground: &mut Ground, share: f32) {
        let Ground {
            graph,
            body,
            writer,
            ..
        } = ground;
        let lift = (self.floor + self.sunk - 0.02 * body.size - lowest(graph, body)) * share;
        if lift > 0.0 {
            for limb in body
                .limbs
                .iter()
                .filter(|limb| limb.nodes.parent.is_none() || !limb.attached)
            {
                let mut pose = Frame::of(graph, limb.nodes.bone).pose();
                pose.translation.y += lift;
                writer.place(graph, limb.nodes.bone, &pose);
            }
        }
    }
}

fn move_root(ground: &mut Ground, from: &Pose, to: &Pose) {
    let (capsule, root) = (ground.here.capsule.to_base(), ground.body.root);
    if ground.graph.is_valid_handle(capsule) && !is_under(ground.graph, capsule, root) {
        let pose = to * from.inverse() * Frame::of(ground.graph, capsule).pose();
        space::place(ground.graph, capsule, &pose);
    }
    space::place(ground.graph, root, to);
    knockabout_support::rotation_guard::nudge(ground.graph, capsule);
}
