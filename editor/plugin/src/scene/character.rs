//! The step that makes a character of the selection.

use super::{
    commands::SwitchRagdoll,
    model::Instance,
    set_up::{Work, meshes},
};
use crate::profiles::add_shipped;
use fyrox::scene::{
    animation::{AnimationPlayer, absm::AnimationBlendingStateMachine},
    pivot::PivotBuilder,
};
use fyroxed_base::command::Command;
use hit_react::{HitReact, check::Survey, rig, shipped};
use knockabout_import::{
    Up, clips,
    fit::{self, Choices, Fit, Placing},
};
use knockabout_support::{documents::resource, prelude::*};

/// A character while it is being set up.
struct Subject {
    /// The node that gets the script.
    holder: Handle<Node>,
    model: Handle<Node>,
    /// The top of the nodes that replace the model, if any do.
    replacement: Option<Handle<Node>>,
    /// The commands that finish that swap.
    swap: Vec<Command>,
    said: Vec<String>,
}

fn fit_to(
    graph: &mut Graph,
    model: Handle<Node>,
    instance: Option<&Instance>,
    placing: Placing,
) -> Result<Fit, String> {
    let source = instance.map(|instance| &instance.source);
    fit::fit(graph, model, source, &Choices::default(), placing)
        .map_err(|fault| format!("{fault}."))
}

/// Whether a model has to be turned or scaled. It is left as it was.
fn is_misplaced(graph: &mut Graph, instance: &Instance, placing: Placing) -> bool {
    let before = graph[instance.root].local_transform().clone();
    let fit = fit_to(graph, instance.root, Some(instance), placing);
    *graph[instance.root].local_transform_mut() = before;
    fit.is_ok_and(|fit| !fit.changes.is_empty())
}

impl Work<'_> {
    pub fn character(&mut self, node: Handle<Node>) -> Result<String, String> {
        let graph = &mut self.scene.graph;
        if let Some(owner) = set_up_already(graph, node) {
            return Err(format!("\"{}\" has HitReact already.", owner.name()));
        }
        let (name, ragdoll) = (graph[node].name_owned(), rig::find_ragdoll(graph, node));
        let mut script = HitReact::default();
        if ragdoll.is_some() {
            *script.roles =
                rig::find_roles(graph, node, &script).map_err(|error| format!("{error}."))?;
        }
        let instance = Instance::find(graph, node, &self.resources)?;
        let placing = instance
            .as_ref()
            .filter(|_| ragdoll.is_none())
            .map_or(Placing::AsItIs, |own| own.placing(graph));
        let mut subject = self.subject(node, instance.as_ref(), placing)?;
        let mut built = Vec::new();
        if let Some(ragdoll) = ragdoll {
            *script.ragdoll = ragdoll;
            // The wizard leaves it active, and then it writes over the bones.
            self.commands.push(Command::new(SwitchRagdoll {
                ragdoll,
                active: false,
            }));
            subject
                .said
                .insert(0, format!("\"{name}\" uses the ragdoll that it had."));
        } else {
            let graph = &mut self.scene.graph;
            let fit = fit_to(graph, subject.model, instance.as_ref(), placing);
            let fit = fit.inspect_err(|_| {
                subject
                    .replacement
                    .into_iter()
                    .for_each(|top| graph.remove_node(top))
            })?;
            script = fit.plan.build(graph, subject.holder);
            built.push(script.ragdoll.to_base());
            subject.tell_of(&name, &fit);
        }
        let graph = &mut self.scene.graph;
        let survey = Survey::of(
            graph,
            if ragdoll.is_some() {
                node
            } else {
                subject.holder
            },
            &script,
        );
        let doubts = survey
            .map(|survey| survey.doubts(graph))
            .unwrap_or_default();
        subject
            .said
            .extend(doubts.iter().map(|doubt| format!("Warning: {doubt}.")));
        built.extend(subject.see_to_clips(graph, node));

        // Those under the replacement go with it.
        built.retain(|&part| {
            subject
                .replacement
                .is_none_or(|top| !is_under(graph, part, top))
        });
        subject
            .replacement
            .into_iter()
            .chain(built)
            .for_each(|part| self.add(part));
        subject.said.extend(self.assign_profile(&mut script));
        self.attach(subject.holder, script);
        self.commands.append(&mut subject.swap);
        Ok(subject.said.join(" "))
    }

    /// Adds a replacement for the model, if it needs one.
    fn subject(
        &mut self,
        node: Handle<Node>,
        instance: Option<&Instance>,
        placing: Placing,
    ) -> Result<Subject, String> {
        let mut subject = Subject {
            holder: node,
            model: node,
            replacement: None,
            swap: Vec::new(),
            said: Vec::new(),
        };
        let needs_swap = |own: &&Instance| {
            !own.source.mended.is_empty() || is_misplaced(&mut self.scene.graph, own, placing)
        };
        let Some(instance) = instance.filter(needs_swap) else {
            return Ok(subject);
        };
        let new = instance.replacement(self.scene, &self.resources)?;
        (subject.model, subject.replacement, subject.swap) =
            (new.root, Some(new.root), new.commands);
        subject.said.extend(new.said);
        if node == instance.root {
            subject.holder = new.root;
        }
        // A character's root stands upright, so a model that is to be turned gets one over it.
        if node == instance.root && placing == Placing::Automatic && instance.source.up != Up::Y {
            let graph = &mut self.scene.graph;
            let name = instance
                .source
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            let local = std::mem::take(graph[new.root].local_transform_mut());
            let holder = PivotBuilder::new(
                BaseBuilder::new()
                    .with_name(&*name)
                    .with_local_transform(local),
            )
            .build(graph);
            graph.link_nodes(holder, graph[node].parent());
            graph.link_nodes(new.root, holder);
            (subject.holder, subject.replacement) = (holder.to_base(), Some(holder.to_base()));
        }
        Ok(subject)
    }

    /// Gives the project the shipped files, and the script its profile. Returns what to tell.
    fn assign_profile(&self, script: &mut HitReact) -> Option<String> {
        let assigned = add_shipped(&self.resources).and_then(|added| {
            let melee = resource::load_now(&self.resources, &shipped::path_of("melee", "hitreact"));
            script.impacts.profile = Some(melee.map_err(|error| format!("{error}."))?);
            Ok(added)
        });
        match assigned {
            Ok(0) => None,
            Ok(added) => Some(format!(
                "Added {added} shipped files to {}.",
                shipped::FOLDER
            )),
            Err(fault) => Some(format!("No profile is assigned: {fault}")),
        }
    }
}

impl Subject {
    fn tell_of(&mut self, name: &str, fit: &Fit) {
        let (limbs, mass, height) = (fit.plan.limb_count(), fit.plan.mass(), fit.plan.height());
        self.said.insert(
            0,
            format!("\"{name}\" has a new ragdoll of {limbs} limbs and {mass:.0} kg."),
        );
        self.said.extend(
            fit.changes
                .iter()
                .map(|change| format!("Changed: {change}.")),
        );
        if let Some(scale) =
            rig::believable_scale(fit.plan.size().max()).and(rig::believable_scale(height))
        {
            self.said.push(format!("It is {height:.2} m tall. If that is not meant, undo, scale it by {scale:.4}, and set it up again."));
        }
        self.said.extend(
            fit.plan
                .guesses()
                .iter()
                .map(|guess| format!("Guessed: {guess}.")),
        );
    }

    /// Offers the get-ups. Adds a state machine if every clip would play at once, and returns it.
    fn see_to_clips(&mut self, graph: &mut Graph, selected: Handle<Node>) -> Option<Handle<Node>> {
        let offers = clips::get_ups(graph, self.model).into_iter();
        self.said.extend(offers.map(|clip| {
            format!("\"{clip}\" looks like a get-up; to use it, choose it under Knock Down.")
        }));
        let clips = graph
            .find_component::<AnimationPlayer>(self.model)?
            .1
            .animations();
        let has_machine = graph
            .find_component::<AnimationBlendingStateMachine>(selected)
            .is_some();
        if has_machine
            || clips.is_modified()
            || clips.iter().filter(|clip| clip.is_enabled()).count() < 2
        {
            return None;
        }
        let (machine, clip) = clips::play_idle(graph, self.model)?;
        graph.link_nodes(machine, self.holder);
        self.said.push(format!("A state machine plays \"{clip}\"."));
        Some(machine)
    }
}

/// The node whose HitReact script is on `top`, or moves a bone or a skin under it.
fn set_up_already(graph: &Graph, top: Handle<Node>) -> Option<&Node> {
    let surfaces = || meshes(graph, top).flat_map(|(_, mesh)| mesh.surfaces());
    let is_ours = |bone| {
        space::is_under(graph, bone, top) || surfaces().any(|skin| skin.bones().contains(&bone))
    };
    graph.linear_iter().find(|node| {
        node.try_get_script::<HitReact>().is_some_and(|script| {
            let roles = rig::find_roles(graph, node.handle(), script).unwrap_or_default();
            node.handle() == top || roles.iter().any(|entry| is_ours(entry.bone))
        })
    })
}
