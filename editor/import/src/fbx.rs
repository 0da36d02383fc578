//! What the engine's FBX importer does not tell: the up axis, and why it would fail.

use crate::{Unreadable, Up, limits};
use ufbx::{CoordinateAxis, ErrorType, LoadOpts};

/// The oldest version that the engine reads.
const OLDEST: u32 = 7100;

pub fn inspect(bytes: &[u8]) -> Result<Up, Unreadable> {
    let options = LoadOpts {
        ignore_animation: true,
        ignore_embedded: true,
        file_format: ufbx::FileFormat::Fbx,
        node_depth_limit: limits::DEPTH as u32,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(|error| match error.type_ {
        ErrorType::NodeDepthLimit => limits::too_deep(),
        _ => Unreadable::damaged(format!("it is no whole FBX file ({})", &*error.description)),
    })?;
    let version = scene.metadata.version;
    if version < OLDEST {
        let cause = format!("it is FBX {version}, and the engine reads {OLDEST} and later");
        return Err(Unreadable::new(
            cause,
            "export it as FBX 2011 or later, or as glTF",
        ));
    }
    limits::nodes(scene.nodes.len())?;
    for skin in &scene.skin_deformers {
        limits::bones(
            skin.clusters
                .iter()
                .filter(|cluster| cluster.num_weights > 0)
                .count(),
        )?;
    }
    Ok(match scene.settings.axes.up {
        CoordinateAxis::PositiveX => Up::X,
        CoordinateAxis::NegativeX => Up::MinusX,
        CoordinateAxis::NegativeY => Up::MinusY,
        CoordinateAxis::PositiveZ => Up::Z,
        CoordinateAxis::NegativeZ => Up::MinusZ,
        CoordinateAxis::PositiveY | CoordinateAxis::Unknown => Up::Y,
    })
}
