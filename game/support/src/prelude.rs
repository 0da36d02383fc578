//! What nearly every file of the libraries that touches a scene imports.

pub use crate::{
    documents::ranges,
    scene::{
        grip, mirror, query,
        script::{self, Transient},
        shape,
        solid::{Part, Solid, Touch},
        space::{
            self, Frame, Place, Pose, Quat, Vec3, flat, is_finite, is_under, lineage, point,
            pose_of,
        },
    },
    workarounds::{ballast, rotation_guard},
};
pub use fyrox::{
    asset::{Resource, manager::ResourceManager},
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::Collider,
        graph::Graph,
        node::Node,
        ragdoll::Ragdoll,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
