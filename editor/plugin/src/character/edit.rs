//! From a change of a figure to the commands that make it so, on the scene's own nodes.

use super::{
    commands::Swap,
    figure::{Figure, Limb, Values},
    mirror::mirrored,
};
use crate::scene::commands::SetJoint;
use fyrox::scene::{
    collider::ColliderBuilder,
    joint::{BallJoint, JointBuilder, JointParams},
    ragdoll,
    rigidbody::RigidBodyBuilder,
};
use fyroxed_base::{
    command::{Command, CommandTrait},
    scene::commands::graph::{AddModelCommand, DeleteSubGraphCommand},
};
use hit_react::{
    HitReact, Role, RoleBone,
    rig::{self, Refitted},
};
use knockabout_support::prelude::*;

/// The most limbs that the script takes.
const MOST_LIMBS: usize = 128;
/// In radians. The rotation guard has turned some joints by less, and that must stay.
const LEAST_TURN: f32 = 0.005;

/// One undo step. A limb is named by its place in the figure.
#[derive(Clone, Debug)]
pub enum Edit {
    Set(usize, Values),
    /// In kilograms, shared out as before.
    TotalMass(f32),
    Mirror(usize),
    /// One limb, or all.
    Refit(Option<usize>),
    /// On a bone.
    Add(Handle<Node>),
    Remove(usize),
    Assign(Role, Handle<Node>),
}

/// A limb's bone, body and parent's bone: what a `Ragdoll` node lists of it.
type Link = (Handle<Node>, Handle<RigidBody>, Option<Handle<Node>>);

fn tree(links: &[Link], (bone, physical_bone, _): Link) -> ragdoll::Limb {
    let children = links.iter().filter(|link| link.2 == Some(bone));
    ragdoll::Limb {
        bone,
        physical_bone,
        children: children.map(|&link| tree(links, link)).collect(),
    }
}

fn ball([low, high]: [Vec3; 2]) -> JointParams {
    JointParams::BallJoint(BallJoint {
        x_limits_enabled: true,
        x_limits_angles: low.x..high.x,
        y_limits_enabled: true,
        y_limits_angles: low.y..high.y,
        z_limits_enabled: true,
        z_limits_angles: low.z..high.z,
    })
}

/// Collects the commands of one edit.
pub struct Writer<'a> {
    pub graph: &'a mut Graph,
    pub figure: &'a Figure,
    pub commands: Vec<Command>,
}

impl Writer<'_> {
    fn push(&mut self, command: impl CommandTrait) {
        self.commands.push(Command::new(command));
    }

    /// Returns what to tell the user.
    pub fn write(&mut self, edit: Edit) -> Result<String, String> {
        let (figure, limbs) = (self.figure, &self.figure.limbs);
        figure.lock(self.graph).map_or(Ok(()), Err)?;
        Ok(match edit {
            Edit::Set(limb, values) => {
                self.set(&limbs[limb], &values);
                String::new()
            }
            Edit::TotalMass(total) => {
                for limb in limbs {
                    let mass = limb.values.mass * total / figure.survey.mass();
                    self.set(
                        limb,
                        &Values {
                            mass,
                            ..limb.values
                        },
                    );
                }
                String::new()
            }
            Edit::Mirror(limb) => {
                let name = limbs[limb].short_name();
                let (other, values) =
                    mirrored(figure, limb).ok_or(format!("No limb is across from {name}."))?;
                self.set(&limbs[other], &values);
                format!("Mirrored {name} to {}.", limbs[other].short_name())
            }
            Edit::Refit(only) => {
                for fitted in self.fit(None)? {
                    let limb = figure
                        .index_of(fitted.bone)
                        .filter(|&limb| only.is_none_or(|only| only == limb));
                    limb.into_iter().for_each(|limb| {
                        self.set(
                            &limbs[limb],
                            &Values::refitted(&fitted, limbs[limb].values.mass),
                        )
                    });
                }
                format!(
                    "Fitted the shape and the limits of {} again.",
                    only.map_or("every limb", |limb| limbs[limb].short_name())
                )
            }
            Edit::Add(bone) => self.add(bone)?,
            Edit::Remove(limb) => self.remove(&limbs[limb])?,
            Edit::Assign(role, bone) => {
                let script = self.graph.try_get_script_of::<HitReact>(figure.character);
                let mut roles = script
                    .map(|script| script.roles.to_vec())
                    .unwrap_or_default();
                roles.retain(|entry| entry.role != role);
                roles.push(RoleBone::new(role, bone));
                self.push(Swap::Roles(figure.character, roles));
                format!("{} is the {role}.", self.graph[bone].name())
            }
        })
    }

    fn fit(&self, extra: Option<Handle<Node>>) -> Result<Vec<Refitted>, String> {
        let (survey, bones) = (
            &self.figure.survey,
            self.figure.limbs.iter().map(|limb| limb.read.bone),
        );
        let bones: Vec<_> = bones.chain(extra).collect();
        rig::refit(self.graph, survey.root, &survey.roles, &bones)
            .map_err(|error| format!("{error}."))
    }

    /// Writes only what differs, so that an instance goes on following its prefab in the rest.
    fn set(&mut self, limb: &Limb, new: &Values) {
        let (old, scale, body) = (&limb.values, self.figure.survey.scale, limb.read.body);
        let mut collider = self.graph[limb.collider].clone();
        if new.form != old.form {
            collider.set_shape(shape::scaled(&new.form.shape(), 1.0 / scale));
            let mut local = limb.read.body_offset.inv_mul(&new.form.pose);
            local.translation.vector /= scale;
            self.push(Swap::Shape(limb.collider, collider.shape().clone()));
            self.push(Swap::Place(limb.collider.to_base(), local.into()));
        }
        if (new.form, new.mass) != (old.form, old.mass) {
            self.weigh(limb, &collider, new.mass / scale.powi(3));
        }
        let is_turned = space::angle_between(&new.frame, &old.frame) > LEAST_TURN;
        let Some(parent) = limb
            .read
            .parent
            .filter(|_| is_turned || new.limits != old.limits)
        else {
            return;
        };
        let bodies = [self.figure.limbs[parent].read.body, body];
        if limb.read.joint.is_none() {
            return self.add_joint(limb.read.bone, bodies, new);
        }
        let joint = limb.read.joint;
        self.push(SetJoint {
            joint,
            params: ball(new.limits),
            bodies,
        });
        if is_turned {
            let mut place = Place::of(self.graph[joint].local_transform());
            place.rotation = place.rotation * old.frame.inverse() * new.frame;
            self.push(Swap::Place(joint.to_base(), place));
        }
    }

    /// The engine adds the colliders' mass to the body's. `edited` stands for the limb's first.
    fn weigh(&mut self, limb: &Limb, edited: &Collider, mass: f32) {
        let graph = &*self.graph;
        let volume = |collider: &Collider| {
            let collider = if collider.handle() == limb.collider {
                edited
            } else {
                collider
            };
            shape::exact_shape(graph, collider)
                .map_or(0.0, |shape| shape.mass_properties(1.0).mass())
        };
        let of_shapes =
            shape::body_mass_by(graph, limb.read.body, volume) - graph[limb.read.body].mass();
        // Shapes that outweigh the limb are made lighter.
        let share = (0.5 * mass / of_shapes).min(1.0);
        let share = if of_shapes > mass { share } else { 1.0 };
        let colliders = shape::colliders(graph, limb.read.body).filter(|_| share < 1.0);
        let lighter = colliders
            .map(|(handle, own)| Swap::Density(handle, Some(own.density().unwrap_or(1.0) * share)));
        self.commands.extend(lighter.map(Command::new));
        self.push(Swap::Mass(limb.read.body, mass - of_shapes * share));
    }

    /// Takes a new node out of the scene again, for its command to put back.
    fn place_in_ragdoll(&mut self, node: Handle<Node>, pose: &Pose) {
        self.graph.link_nodes(node, self.figure.survey.ragdoll());
        rotation_guard::place(self.graph, node, pose);
        let nodes = self.graph.take_reserve_sub_graph(node);
        self.push(AddModelCommand::new(nodes));
    }

    fn named(&self, bone: Handle<Node>, kind: &str) -> BaseBuilder {
        BaseBuilder::new().with_name(format!("{} {kind}", self.graph[bone].name()))
    }

    fn add_joint(
        &mut self,
        bone: Handle<Node>,
        [parent, own]: [Handle<RigidBody>; 2],
        values: &Values,
    ) {
        let joint = JointBuilder::new(self.named(bone, "joint"))
            .with_params(ball(values.limits))
            .with_body1(parent)
            .with_body2(own)
            .with_contacts_enabled(false)
            .with_auto_rebinding_enabled(false)
            .build(self.graph);
        self.place_in_ragdoll(joint.to_base(), &(pose_of(self.graph, bone) * values.frame));
    }

    fn links(&self) -> Vec<Link> {
        let limbs = &self.figure.limbs;
        let link = |limb: &Limb| {
            (
                limb.read.bone,
                limb.read.body,
                limb.read.parent.map(|parent| limbs[parent].read.bone),
            )
        };
        limbs.iter().map(link).collect()
    }

    /// Hangs the limbs that `moves` picks from another, and lists all in the `Ragdoll` node.
    fn relink(
        &mut self,
        mut links: Vec<Link>,
        moves: impl Fn(&Graph, &Link) -> bool,
        (bone, body, _): Link,
    ) {
        for link in &mut links {
            let Some(limb) = self
                .figure
                .index_of(link.0)
                .filter(|_| moves(self.graph, link))
            else {
                continue;
            };
            link.2 = Some(bone);
            let limb = &self.figure.limbs[limb];
            if limb.read.joint.is_some() {
                self.push(SetJoint {
                    joint: limb.read.joint,
                    params: ball(limb.values.limits),
                    bodies: [body, link.1],
                });
            }
        }
        self.push(Swap::Tree(
            self.figure.survey.ragdoll(),
            tree(&links, links[0]),
        ));
    }

    fn add(&mut self, bone: Handle<Node>) -> Result<String, String> {
        let (figure, name) = (self.figure, self.graph[bone].name_owned());
        let parent = match lineage(self.graph, bone).find_map(|above| figure.index_of(above)) {
            _ if figure.index_of(bone).is_some() => {
                return Err(format!("{name} has a limb already."));
            }
            _ if figure.limbs.len() >= MOST_LIMBS => {
                return Err(format!(
                    "A ragdoll has at most {MOST_LIMBS} limbs; remove one first."
                ));
            }
            Some(parent) => &figure.limbs[parent],
            None => {
                return Err(format!(
                    "{name} is not below any limb; choose a bone that is."
                ));
            }
        };
        let fitted = self
            .fit(Some(bone))?
            .into_iter()
            .find(|fitted| fitted.bone == bone);
        let fitted = fitted.ok_or(format!("{name} is no bone of this skin."))?;
        let (values, scale) = (
            Values::refitted(&fitted, fitted.share * figure.survey.mass()),
            figure.survey.scale,
        );
        let collider =
            shape::copy_collider(&self.graph[parent.collider], &format!("{name} shape"), 1.0);
        let collider =
            ColliderBuilder::with_shape(collider, shape::scaled(&fitted.shape, 1.0 / scale))
                .with_density(None)
                .build(self.graph);
        Place {
            position: fitted.pose.translation.vector / scale,
            rotation: fitted.pose.rotation,
        }
        .apply(&mut self.graph[collider]);
        let body = RigidBodyBuilder::new(self.named(bone, "limb").with_child(collider))
            .with_body_type(RigidBodyType::KinematicPositionBased)
            .with_mass(values.mass / scale.powi(3))
            .build(self.graph);
        self.place_in_ragdoll(body.to_base(), &pose_of(self.graph, bone));
        self.add_joint(bone, [parent.read.body, body], &values);
        let (mut links, new) = (self.links(), (bone, body, Some(parent.read.bone)));
        links.push(new);
        self.relink(
            links,
            |graph, link| link.2 == new.2 && is_under(graph, link.0, bone),
            new,
        );
        Ok(format!("Added a limb of {:.1} kg on {name}.", values.mass))
    }

    fn remove(&mut self, limb: &Limb) -> Result<String, String> {
        let parent = limb
            .read
            .parent
            .ok_or("All other limbs hang from this one, so it stays.")?;
        let mut links = self.links();
        let parent = links[parent];
        links.retain(|link| link.0 != limb.read.bone);
        self.relink(links, |_, link| link.2 == Some(limb.read.bone), parent);
        for node in [limb.read.joint.to_base(), limb.read.body.to_base()] {
            match self.graph.try_get_node(node).map(|node| node.resource()) {
                // A load would bring a prefab's node back.
                Ok(Some(_)) => self.push(Swap::Enabled(node, false)),
                Ok(None) => self.push(DeleteSubGraphCommand::new(node)),
                Err(_) => {}
            }
        }
        Ok(format!("Removed the limb of {}.", limb.name))
    }
}
