//! The checks of a `HitReact` script.

use crate::{
    Report,
    bones::{self, Bones},
};
use fyrox::{asset::Resource, core::pool::Handle, scene::node::Node};
use hit_react::{Constraints, HitReact, Muscles, shipped};
use knockabout_support::{
    clips, names,
    resource::{self, RonResource},
};

struct Character<'a, 'b> {
    report: &'a mut Report<'b>,
    node: Handle<Node>,
    bones: Bones,
}

pub fn check(report: &mut Report, node: Handle<Node>, script: &HitReact) {
    let graph = report.graph;
    let bones = match Bones::of(graph, node, script) {
        Ok(bones) => bones,
        Err(fault) => return report.error(node, fault),
    };
    let twin = report
        .skeletons
        .iter()
        .find(|known| known.0.top == bones.top);
    if let Some(&(_, other)) = twin {
        let other = graph[other].name();
        let fault = format!(
            "its bones are moved by the HitReact script on \"{other}\" too; remove one of the two"
        );
        report.error(node, fault);
    }
    let ragdoll = bones::ragdoll_of(graph, node, script);
    if let Some(ragdoll) = ragdoll.filter(|ragdoll| *ragdoll.is_active) {
        let fault = "the ragdoll's `is_active` is on, so the editor saves the bones as it moves them; untick it, and call knock_down() to fell the character";
        report.warn(ragdoll.handle(), fault);
    }
    let mut character = Character {
        report,
        node,
        bones,
    };
    character.blacklist(script);
    character.clips(script);
    character.assigned(&script.bone_data);
    if let Some(profile) = character.assigned(&script.impacts.profile) {
        character.named::<Muscles>(&profile.physical_anim_profile);
        character.named::<Constraints>(&profile.constraint_profile);
    }
    character.report.skeletons.push((character.bones, node));
}

impl Character<'_, '_> {
    fn blacklist(&mut self, script: &HitReact) {
        // Many rigs lack a bone of the default list.
        let usual = HitReact::default().blacklist;
        for name in script.blacklist.iter().filter(|name| !usual.contains(name)) {
            if let Some(fault) = self.bones.fault(name) {
                self.report.error(self.node, format!("`blacklist` {fault}"));
            }
        }
    }

    fn clips(&mut self, script: &HitReact) {
        let clips = clips::names(self.report.graph, self.node);
        let wanted = &script.knock_down;
        for (field, name) in [
            ("face_up_clip", &wanted.face_up_clip),
            ("face_down_clip", &wanted.face_down_clip),
        ] {
            if !name.trim().is_empty() && !clips.iter().any(|clip| *clip == name.trim()) {
                let nearest = names::quoted(&names::nearest(name, clips.iter().copied(), 3));
                let fault = format!(
                    "`knock_down.{field}` names \"{name}\", which is not one of its clips; the nearest are {nearest}"
                );
                self.report.error(self.node, fault);
            }
        }
    }

    /// Checks the bones of a resource, and returns its contents.
    fn assigned<T: RonResource>(&mut self, resource: &Option<Resource<T>>) -> Option<T> {
        let (resources, resource) = (self.report.resources, resource.as_ref()?);
        let file = resource::read(resources, resource, T::clone)?;
        let path = resources.resource_path(resource).unwrap_or_default();
        for (field, name) in bones::named_in(&file) {
            if let Some(fault) = self.bones.fault(&name) {
                self.report.error(
                    self.node,
                    format!("in {}, `{field}` {fault}", path.display()),
                );
            }
        }
        Some(file)
    }

    fn named<T: RonResource>(&mut self, name: &Option<String>) {
        let Some(name) = name else { return };
        match resource::load_now::<T>(
            self.report.resources,
            &shipped::path_of(name, T::EXTENSIONS[0]),
        ) {
            Ok(file) => drop(self.assigned(&Some(file))),
            Err(error) if shipped::text_of(&error.path).is_some() && error.position.is_none() => {}
            Err(error) => self.report.error(self.node, error),
        }
    }
}
