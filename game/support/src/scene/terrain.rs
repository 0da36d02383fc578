//! A terrain as the height field that the engine makes of it.

use fyrox::scene::terrain::{Chunk, Terrain};
use rapier3d::parry::{
    shape::{HeightField, HeightFieldCellStatus, SharedShape},
    utils::Array2,
};

/// The field is centred on its collider, wherever the terrain's node is.
pub fn height_field(terrain: &Terrain) -> Option<SharedShape> {
    let places = || terrain.chunks_ref().iter().map(Chunk::grid_position);
    let first = places().reduce(|a, b| a.inf(&b))?;
    let chunks = places().reduce(|a, b| a.sup(&b))? - first;
    let chunks = chunks.map(|last| last as usize + 1);
    // A chunk's map has a margin of one sample on each side, and shares its edge with the next.
    let map = terrain.height_map_size().map(|side| side as usize);
    let cells = map.map(|side| side - 3);
    let corner = |chunk: &Chunk| {
        (chunk.grid_position() - first)
            .map(|at| at as usize)
            .component_mul(&cells)
    };
    let scale = **terrain.local_transform().scale();

    let mut heights = Array2::zeros(cells.y * chunks.y + 1, cells.x * chunks.x + 1);
    let mut holes = Vec::new();
    for chunk in terrain.chunks_ref() {
        let (corner, texture) = (corner(chunk), chunk.heightmap().data_ref());
        let samples = texture.as_loaded_ref()?.data_of_type::<f32>()?;
        for (z, x) in (0..=cells.y).flat_map(|z| (0..=cells.x).map(move |x| (z, x))) {
            heights[(corner.y + z, corner.x + x)] = samples[(z + 1) * map.x + x + 1] * scale.y;
        }
        if let Some(mask) = chunk.hole_mask().filter(|_| terrain.holes_enabled()) {
            let mask = mask.data_ref();
            let open = mask
                .as_loaded_ref()?
                .data()
                .iter()
                .enumerate()
                .filter(|(_, solid)| **solid < 128);
            holes.extend(open.map(|(at, _)| (corner.y + at / cells.x, corner.x + at % cells.x)));
        }
    }
    let size = terrain
        .chunk_size()
        .component_mul(&scale.xz())
        .component_mul(&chunks.cast());
    let mut field = HeightField::new(heights, [size.x, 1.0, size.y].into());
    for (row, column) in holes {
        field.set_cell_status(row, column, HeightFieldCellStatus::CELL_REMOVED);
    }
    Some(SharedShape::new(field))
}

pub fn edit_count(terrain: &Terrain) -> u64 {
    let maps = terrain
        .chunks_ref()
        .iter()
        .flat_map(|chunk| [Some(chunk.heightmap()), chunk.hole_mask()]);
    let counts = maps
        .flatten()
        .filter_map(|map| Some(map.data_ref().as_loaded_ref()?.modifications_count()));
    counts.sum()
}
