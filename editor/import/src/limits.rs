//! The largest model that is read.

use crate::Unreadable;

const NODES: usize = 10_000;
/// The engine walks a hierarchy by recursion.
pub const DEPTH: usize = 256;
/// The engine's renderer has room for no more.
const BONES: usize = 255;

pub fn nodes(count: usize) -> Result<(), Unreadable> {
    let cause = format!("it has {count} nodes, and the limit is {NODES}");
    let fault = Unreadable::new(cause, "export only the selected character");
    (count <= NODES).then_some(()).ok_or(fault)
}

pub fn too_deep() -> Unreadable {
    let cause = format!("its nodes are nested deeper than the limit of {DEPTH}, or in a loop");
    Unreadable::new(cause, "export it with a shorter chain of bones")
}

/// `count` is the bones of one skin.
pub fn bones(count: usize) -> Result<(), Unreadable> {
    let cause = format!("a skin has {count} bones, and the engine's limit is {BONES}");
    let fault = Unreadable::new(
        cause,
        "export it with only the deforming bones and no leaf bones",
    );
    (count <= BONES).then_some(()).ok_or(fault)
}
