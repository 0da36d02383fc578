//! The robots' faces. Each is a picture that covers the screen of the head, and its usual smile.

use crate::{Arms, Patrol, Player, prelude::*, project};
use fyrox::{
    asset::manager::ResourceManager,
    resource::model::{ModelResource, ModelResourceExtension},
};
use hit_react::{HitReact, Posture, Role};
use strum_macros::EnumIter;

/// The names of the models whose head they fit.
const MODELS: [&str; 2] = ["robot.glb", "player.glb"];
const HOLDER: &str = "Faces";

/// What a robot's screen shows in place of its smile. Each is a mesh of that name in the prefab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, EnumIter)]
#[non_exhaustive]
pub enum Face {
    /// It flinches.
    Hurt,
    /// It staggers, or is getting up.
    Alarmed,
    /// It is down.
    Dazed,
    /// It cheers.
    Happy,
}

impl Face {
    fn of(robot: &Node, script: &HitReact) -> Option<Self> {
        let cheers = robot
            .try_get_script::<Patrol>()
            .is_some_and(|patrol| *patrol.arms == Arms::Raised);
        match script.posture() {
            Posture::Down => Some(Self::Dazed),
            Posture::GettingUp => Some(Self::Alarmed),
            _ if script.is_staggering() => Some(Self::Alarmed),
            _ if script.is_reacting() => Some(Self::Hurt),
            _ => cheers.then_some(Self::Happy),
        }
    }
}

/// They are added in play, since a prefab that gains nodes makes each older scene log a warning.
#[derive(Default)]
pub struct Faces(Option<ModelResource>);

impl Faces {
    pub fn load(resources: &ResourceManager) -> Self {
        Self(Some(resources.request(project::FACES)))
    }

    pub fn show(&self, scene: &mut Scene, node: Handle<Node>) -> Option<()> {
        let (graph, robot) = (&scene.graph, scene.graph.try_get_node(node).ok()?);
        let patrols = robot.try_get_script().map(|patrol: &Patrol| *patrol.model);
        let model = patrols.or(robot.try_get_script().map(|player: &Player| *player.model))?;
        MODELS
            .contains(&script::name_of(graph, model))
            .then_some(())?;
        let script = robot.try_get_script::<HitReact>()?;
        let (head, face) = (script.bone_of(Role::Head)?, Face::of(robot, script));
        let worn = graph[head]
            .children()
            .iter()
            .copied()
            .find(|&child| graph[child].name() == HOLDER);
        let holder = worn.or_else(|| {
            let holder = self
                .0
                .as_ref()
                .filter(|prefab| face.is_some() && prefab.is_ok())?
                .instantiate(scene);
            scene.graph[holder].set_name(HOLDER);
            scene.graph.link_nodes(holder, head);
            Some(holder)
        })?;
        let graph = &mut scene.graph;
        for index in 0..graph[holder].children().len() {
            let picture = graph[holder].children()[index];
            show(
                graph,
                picture,
                face.is_some_and(|face| face.as_ref() == graph[picture].name()),
            );
        }
        Some(())
    }
}
