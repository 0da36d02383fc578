//! What a player who skipped a room would have brought from it.

use crate::{TokenKind, prelude::*};
use fyrox::resource::model::{ModelResource, ModelResourceExtension};

/// Makes a prefab here if the level has no token of its kind when the room loads. Put it on a pivot.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0c")]
#[visit(optional)]
pub struct Spare {
    /// What it looks for.
    pub kind: InheritableVariable<TokenKind>,
    /// What it makes.
    pub prefab: InheritableVariable<Option<ModelResource>>,
}

impl ScriptTrait for Spare {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if ctx
            .scene
            .graph
            .linear_iter()
            .any(|node| self.kind.is_of(node))
        {
            return Ok(());
        }
        match self.prefab.as_ref().filter(|prefab| prefab.is_ok()) {
            Some(prefab) => {
                let made = prefab.instantiate(ctx.scene);
                ctx.scene.graph.link_nodes(made, ctx.handle);
            }
            None => {
                let fault = "`prefab` is unassigned or did not load; assign the prop's .rgs file";
                script::report("Spare", &ctx.scene.graph, ctx.handle, fault);
            }
        }
        Ok(())
    }
}
