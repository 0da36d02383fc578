//! Who holds which rigid body.
//!
//! A Whalium glove grips what it pulls or holds, and a fallen HitReact character stays down while
//! one of its limbs is gripped. A game's own grab does the same with [`take`] and [`release`].
//! Grips are not saved, and one ends by itself when its holder's node is removed.

use super::{script::Transient, singleton};
use crate::workarounds::scripts;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::SerializationContext,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBody},
    script::{Script, ScriptTrait},
};

/// Added by the library. It is not meant to be attached by hand.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f7a9c52-8d14-4b6e-a2c9-5e0b7d41f600")]
#[visit(optional)]
struct Grips {
    #[reflect(hidden)]
    #[visit(skip)]
    bodies_and_holders: Transient<Vec<(Handle<RigidBody>, Handle<Node>)>>,
}

impl ScriptTrait for Grips {}

/// Lets a scene that has had a grip be saved and loaded. Each library's `register` calls it.
pub fn register(context: &SerializationContext) {
    scripts::register::<Grips>(context, "Grips (automatic)");
}

pub(crate) fn script_id() -> Uuid {
    <Grips as TypeUuidProvider>::type_uuid()
}

pub(crate) fn new_script() -> Script {
    Script::new(Grips::default())
}

/// Notes that `holder`, which may be any node, holds `body`. It moves nothing.
pub fn take(graph: &mut Graph, body: Handle<RigidBody>, holder: Handle<Node>) {
    let node = singleton::find_or_add::<Grips>(graph, "Knockabout grips");
    if let Ok(grips) = graph.try_get_script_of_mut::<Grips>(node)
        && !grips.bodies_and_holders.contains(&(body, holder))
    {
        grips.bodies_and_holders.push((body, holder));
    }
}

/// Ends the grip of `holder` on `body`, if there is one.
pub fn release(graph: &mut Graph, body: Handle<RigidBody>, holder: Handle<Node>) {
    if let Ok(grips) = graph.try_get_script_of_mut::<Grips>(singleton::find::<Grips>(graph)) {
        grips
            .bodies_and_holders
            .retain(|&grip| grip != (body, holder));
    }
}

/// Whether anything holds `body`.
pub fn is_gripped(graph: &Graph, body: Handle<RigidBody>) -> bool {
    any(graph, |held| held == body)
}

/// Whether anything holds a body that `is_wanted`.
pub fn any(graph: &Graph, is_wanted: impl Fn(Handle<RigidBody>) -> bool) -> bool {
    let grips = graph.try_get_script_of::<Grips>(singleton::find::<Grips>(graph));
    let mut grips = grips
        .iter()
        .flat_map(|grips| grips.bodies_and_holders.iter());
    grips.any(|&(held, holder)| is_wanted(held) && graph.is_valid_handle(holder))
}
