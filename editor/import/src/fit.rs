//! Stands a model up, gives it its size, and fits a ragdoll to it.

use crate::{Source, Up};
use hit_react::{
    Role, RoleBone,
    rig::{self, Plan},
};
use knockabout_support::{documents::names, prelude::*};
use serde::{Deserialize, Serialize};
use std::fmt;

/// What the user has said of a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// In metres.
    pub height: Option<f32>,
    /// In kilograms.
    pub mass: Option<f32>,
    pub up: Option<Up>,
    /// Each a role's name and a bone's, or `None` for a part that it lacks. The later wins.
    pub roles: Vec<(String, Option<String>)>,
}

/// Whether a model is to be turned and scaled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placing {
    Automatic,
    /// The user has done so.
    AsItIs,
}

/// What was done to a model.
#[derive(Clone, Copy)]
pub enum Change {
    Turned(Up),
    /// From a height in its own units to one in metres.
    Scaled {
        from: f32,
        to: f32,
    },
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Turned(up) => write!(f, "the model has {up} up, so it is turned to stand"),
            Self::Scaled { from, to } => {
                write!(
                    f,
                    "the model is {from:.2} units tall, so it is scaled by {:.4} to {to:.2} m",
                    to / from
                )
            }
        }
    }
}

pub struct Fit {
    pub plan: Plan,
    pub changes: Vec<Change>,
}

fn given_roles(
    graph: &Graph,
    model: Handle<Node>,
    map: &[(Role, String)],
    choices: &Choices,
) -> Result<Vec<RoleBone>, String> {
    let bone = |name: &str| graph.find_by_name(model, name).map(|(bone, _)| bone);
    let mapped = map
        .iter()
        .filter_map(|(role, name)| Some(RoleBone::new(*role, bone(name)?)));
    let mut roles: Vec<_> = mapped.collect();
    for (role, name) in &choices.roles {
        let role = role.parse().map_err(|_| format!("\"{role}\" is no role"))?;
        let found = name.as_deref().map(|name| {
            bone(name).ok_or_else(|| {
                let bones = graph.traverse_iter(model).map(|(_, node)| node.name());
                let nearest = names::quoted(&names::nearest(name, bones, 3));
                format!("has no bone \"{name}\" for the role {role}; the nearest are {nearest}")
            })
        });
        roles.push(RoleBone::new(role, found.transpose()?.unwrap_or_default()));
    }
    Ok(roles)
}

/// `model` is an instance of `source`, if it has one.
pub fn fit(
    graph: &mut Graph,
    model: Handle<Node>,
    source: Option<&Source>,
    choices: &Choices,
    placing: Placing,
) -> Result<Fit, String> {
    let roles = given_roles(
        graph,
        model,
        source.map_or(&[], |source| &source.bone_map),
        choices,
    )?;
    let study =
        |graph: &Graph| Plan::with_roles(graph, model, &roles).map_err(|error| error.to_string());
    let (mut changes, is_placed) = (Vec::new(), placing == Placing::Automatic);
    let up = choices
        .up
        .or(source.map(|source| source.up))
        .unwrap_or_default();
    if is_placed && up != Up::Y {
        let turned = **graph[model].local_transform().rotation() * up.turn();
        graph[model].set_rotation(turned);
        changes.push(Change::Turned(up));
    }
    let mut plan = study(graph)?;
    let found = plan.height();
    // A snake is low in any unit.
    let believable = || rig::believable_scale(plan.size().max()).and(rig::believable_scale(found));
    if let Some(scale) = choices
        .height
        .map(|height| height / found)
        .or_else(believable)
        .filter(|_| is_placed)
    {
        let scaled = **graph[model].local_transform().scale() * scale;
        graph[model].set_scale(scaled);
        plan = study(graph)?;
        changes.push(Change::Scaled {
            from: found,
            to: plan.height(),
        });
    }
    if !plan.mass().is_normal() {
        return Err("its skin has vertices that are nowhere; export it again".into());
    }
    let plan = match choices.mass {
        Some(mass) => plan.with_mass(mass),
        None => plan,
    };
    Ok(Fit { plan, changes })
}
