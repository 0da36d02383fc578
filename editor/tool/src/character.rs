//! Makes a character of a model or a prefab.

use crate::{Failure, open, within};
use fyrox::{
    core::pool::Handle,
    resource::model::ModelResource,
    scene::{Scene, node::Node},
};
use hit_react::{
    HitReact, Role,
    check::Survey,
    rig::{self, Plan},
};
use knockabout_import::{
    Source, Up,
    fit::{self, Change, Choices, Placing},
};
use knockabout_support::{FileError, documents::names};

/// How to rig a model that has no ragdoll.
#[derive(clap::Args)]
pub struct Shaping {
    /// Scale the character to this height, in metres
    #[arg(long, value_parser = within(0.01, 1000.0))]
    height: Option<f32>,
    /// Its total mass, in kilograms
    #[arg(long, value_parser = within(0.001, 1e6))]
    mass: Option<f32>,
    /// The axis that points up in the file: x, y, z, -x, -y or -z [default: as the file says]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, value_parser = axis)]
    up: Option<Up>,
    /// Give a role to a bone, as in head=Skull, or to none, as in neck=. It may be repeated
    #[arg(long = "role", value_name = "ROLE=BONE", value_parser = role_and_bone)]
    roles: Vec<(String, Option<String>)>,
}

fn axis(text: &str) -> Result<Up, &'static str> {
    text.parse().map_err(|_| "use x, y, z, -x, -y or -z")
}

fn role_and_bone(text: &str) -> Result<(String, Option<String>), String> {
    let (role, bone) = text
        .split_once('=')
        .ok_or("write a role, = and a bone, as in head=Skull")?;
    let role: Role = role.trim().parse().map_err(|_| {
        let nearest = names::nearest(role, Role::all().map(Role::name), 3);
        format!(
            "\"{role}\" is no role; the nearest are {}",
            names::quoted(&nearest)
        )
    })?;
    Ok((
        role.name().into(),
        Some(bone.to_owned()).filter(|bone| !bone.is_empty()),
    ))
}

impl Shaping {
    pub fn choices(&self) -> Choices {
        Choices {
            height: self.height,
            mass: self.mass,
            up: self.up,
            roles: self.roles.clone(),
        }
    }
}

/// What was done to a model, each with the flag that changes it.
pub fn notes_of(changes: Vec<Change>) -> Vec<String> {
    let notes = changes.into_iter().map(|change| match change {
        Change::Turned(_) => format!("{change}; --up names another axis"),
        Change::Scaled { .. } => format!("{change}; --height sets another"),
    });
    notes.collect()
}

/// A scene with one character in it.
pub struct Character {
    pub scene: Scene,
    /// The node with the script.
    pub node: Handle<Node>,
    /// The instance of the model.
    pub model: Handle<Node>,
    /// The ragdoll that was built for it, if it had none.
    pub plan: Option<Plan>,
    pub notes: Vec<String>,
}

impl Character {
    pub fn new(source: &Source, model: &ModelResource, choices: &Choices) -> Result<Self, Failure> {
        let mut scene = Scene::new();
        let instance = open::instantiate(&source.path, model, &mut scene);
        let graph = &mut scene.graph;
        let (root, mut notes, mut plan) = (graph.get_root(), Vec::new(), None);
        graph[root].set_name(
            &*source
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        let mut node = graph
            .find_first_by_script::<HitReact>(instance)
            .map_or(root, |(node, _)| node);
        if node == root && rig::find_ragdoll(graph, instance).is_some() {
            node = instance;
            graph[node].add_script(HitReact::default());
        } else if node == root {
            let fit = fit::fit(graph, instance, Some(source), choices, Placing::Automatic);
            let fit = fit.map_err(|fault| FileError::new(&source.path, fault))?;
            let script = fit.plan.build(graph, root);
            graph[root].add_script(script);
            (plan, notes) = (Some(fit.plan), notes_of(fit.changes));
        }
        if plan.is_none() && *choices != Choices::default() {
            notes.push("--height, --mass, --up and --role are ignored, since the character has its own ragdoll; change it in the editor".into());
        }
        Ok(Self {
            scene,
            node,
            model: instance,
            plan,
            notes,
        })
    }

    /// Signs that its ragdoll is wrong for it.
    pub fn doubts(&self) -> Vec<String> {
        let graph = &self.scene.graph;
        let script = graph.try_get_script_of(self.node).ok();
        let survey = script.and_then(|script| Survey::of(graph, self.node, script).ok());
        survey
            .map(|survey| survey.doubts(graph))
            .unwrap_or_default()
    }

    /// The lines for stderr that tell what was done to it, and what looks wrong.
    pub fn remarks(&self, source: &Source) -> Vec<String> {
        let notes = source.notes().chain(self.notes.iter().cloned());
        let notes = notes.map(|note| format!("note: {note}"));
        let doubts = self.doubts().into_iter();
        notes
            .chain(doubts.map(|doubt| format!("warning: {}: {doubt}", source.path.display())))
            .collect()
    }
}
