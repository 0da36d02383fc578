//! The robot as a skinned, animated `.glb`. A scene file cannot hold a skin's bind pose.

mod body;
mod clips;
pub mod faces;

pub use clips::CLIPS;

use crate::{
    Result,
    art::{self, Finish},
    geometry::Geometry,
};
use body::{Bone, Paint, Piece};
use fyrox::core::{algebra::Matrix4, color::Color};
use serde_json::{Value, json};
use std::borrow::Cow;

const KEYS_PER_SECOND: f32 = 30.0;
/// glTF's codes for the types of numbers.
const FLOAT: u32 = 5126;
const BYTE: u32 = 5121;
const INDEX: u32 = 5125;

#[derive(Default)]
struct Buffers {
    bin: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffers {
    fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bin.len();
        self.bin.extend(bytes);
        self.views.push(
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bin.len() - start }),
        );
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(
        &mut self,
        kind: &str,
        number: u32,
        count: usize,
        bytes: impl IntoIterator<Item = u8>,
    ) -> usize {
        let view = self.view(bytes);
        self.accessors.push(
            json!({ "bufferView": view, "type": kind, "componentType": number, "count": count }),
        );
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, items: impl Iterator<Item = [f32; N]>) -> usize {
        let items: Vec<_> = items.collect();
        let kind = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        let index = self.accessor(
            &kind,
            FLOAT,
            items.len(),
            items.iter().flatten().flat_map(|float| float.to_le_bytes()),
        );
        let bound = |pick: fn(f32, f32) -> f32| {
            (0..N)
                .map(|i| items.iter().map(|item| item[i]).reduce(pick))
                .collect::<Vec<_>>()
        };
        (self.accessors[index]["min"], self.accessors[index]["max"]) =
            (json!(bound(f32::min)), json!(bound(f32::max)));
        index
    }

    /// All the pieces of one paint. Each follows a single bone, as a machine's parts do.
    fn primitive<'a>(&mut self, material: usize, pieces: impl Iterator<Item = &'a Piece>) -> Value {
        let (mut geometry, mut joints) = (Geometry::default(), Vec::new());
        for piece in pieces {
            geometry.add_box(piece.centre, piece.size, piece.radius, 2);
            joints.resize(geometry.vertices.len(), [piece.bone as u8, 0, 0, 0]);
        }
        let vertices = || geometry.vertices.iter();
        let corners = geometry
            .triangles
            .iter()
            .flatten()
            .flat_map(|corner| corner.to_le_bytes());
        json!({
            "material": material,
            "indices": self.accessor("SCALAR", INDEX, geometry.triangles.len() * 3, corners),
            "attributes": {
                "POSITION": self.floats::<3>(vertices().map(|v| v.position.into())),
                "NORMAL": self.floats::<3>(vertices().map(|v| v.normal.into())),
                "TANGENT": self.floats::<4>(vertices().map(|v| v.tangent.push(1.0).into())),
                "TEXCOORD_0": self.floats::<2>(vertices().map(|v| v.uv.into())),
                "JOINTS_0": self.accessor("VEC4", BYTE, joints.len(), joints.iter().flatten().copied()),
                "WEIGHTS_0": self.floats(vertices().map(|_| [1.0, 0.0, 0.0, 0.0])),
            },
        })
    }

    fn animation(&mut self, clip: &clips::Clip, bones: &[Bone], pieces: &[Piece]) -> Value {
        let last = (clip.seconds * KEYS_PER_SECOND).round() as usize;
        let shares = || (0..=last).map(|key| key as f32 / last as f32);
        let stances: Vec<_> = shares().map(clip.stance).collect();
        let times = self.floats(shares().map(|share| [share * clip.seconds]));
        let mut tracks = vec![(
            1,
            "translation",
            self.floats::<3>(
                stances
                    .iter()
                    .map(|s| s.pelvis_position(bones, pieces).into()),
            ),
        )];
        for (index, bone) in bones.iter().enumerate().skip(1) {
            tracks.push((
                index,
                "rotation",
                self.floats::<4>(stances.iter().map(|s| s.rotation(&bone.name).coords.into())),
            ));
        }
        let samplers: Vec<_> = tracks
            .iter()
            .map(|track| json!({ "input": times, "output": track.2 }))
            .collect();
        let channels = tracks.iter().enumerate().map(
            |(i, track)| json!({ "sampler": i, "target": { "node": track.0, "path": track.1 } }),
        );
        json!({ "name": clip.name, "samplers": samplers, "channels": channels.collect::<Vec<_>>() })
    }
}

/// The pieces of some bones as sharp boxes in bare metal, with the robot's feet at `foot`.
pub fn statue(scale: f32, foot: [f32; 3], has: fn(&str) -> bool) -> Vec<(Finish, Geometry)> {
    let bones = body::bones();
    let pieces = body::pieces(&bones);
    let finishes = [
        (Paint::Shell, Finish::Plain(art::CREAM)),
        (Paint::Livery, Finish::Plain(Color::opaque(150, 156, 164))),
        (Paint::Rubber, Finish::Plain(art::INK)),
        (Paint::Light, Finish::Plain(art::ICE)),
    ];
    let part = |(paint, finish)| {
        let pieces = pieces
            .iter()
            .filter(|piece| piece.paint == paint && has(&bones[piece.bone].name));
        let blocks =
            pieces.map(|piece| ((piece.centre * scale).into(), (piece.size * scale).into()));
        (finish, Geometry::boxes(blocks).moved(foot))
    };
    finishes.map(part).into()
}

fn material(paint: Paint, livery: Color) -> Value {
    let (name, colour) = match paint {
        Paint::Livery => ("livery", livery),
        Paint::Shell => ("shell", art::CREAM),
        Paint::Rubber => ("rubber", art::INK),
        Paint::Light => ("light", art::ICE),
    };
    // The engine takes the factor as sRGB.
    let factor: [f32; 4] = colour.as_frgba().into();
    let mut material = json!({ "name": name, "pbrMetallicRoughness": { "baseColorFactor": factor, "metallicFactor": 0.0, "roughnessFactor": 0.7 } });
    if paint == Paint::Light {
        (material["emissiveFactor"], material["emissiveTexture"]) =
            (json!([1.0, 1.0, 1.0]), json!({ "index": 0 }));
    }
    material
}

pub fn glb(livery: Color) -> Result<Vec<u8>> {
    let bones = body::bones();
    let pieces = body::pieces(&bones);
    let mut buffers = Buffers::default();
    let paints = [Paint::Livery, Paint::Shell, Paint::Rubber, Paint::Light];
    let primitives = paints.iter().enumerate().map(|(i, &paint)| {
        buffers.primitive(i, pieces.iter().filter(|piece| piece.paint == paint))
    });
    let primitives: Vec<_> = primitives.collect();
    let animations: Vec<_> = CLIPS
        .iter()
        .map(|clip| buffers.animation(clip, &bones, &pieces))
        .collect();
    let unbind = bones.iter().map(|bone| {
        std::array::from_fn::<_, 16, _>(|i| Matrix4::new_translation(&-bone.position)[i])
    });
    let (unbind, white) = (buffers.floats(unbind), buffers.view(art::white_png()?));

    let nodes = bones.iter().enumerate().map(|(index, bone)| {
        let offset: [f32; 3] = (bone.position
            - bone
                .parent
                .map_or(bone.position * 0.0, |p| bones[p].position))
        .into();
        let children: Vec<_> = (0..bones.len())
            .filter(|&other| bones[other].parent == Some(index))
            .collect();
        let mut node = json!({ "name": bone.name, "translation": offset });
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        node
    });
    let root = json!({
        "asset": { "version": "2.0", "generator": "Knockabout" },
        "scene": 0,
        "scenes": [{ "nodes": [0, bones.len()] }],
        "nodes": nodes.chain([json!({ "name": "Skin", "mesh": 0, "skin": 0 })]).collect::<Vec<_>>(),
        "skins": [{ "joints": (0..bones.len()).collect::<Vec<_>>(), "inverseBindMatrices": unbind }],
        "meshes": [{ "primitives": primitives }],
        "materials": paints.map(|paint| material(paint, livery)),
        "images": [{ "bufferView": white, "mimeType": "image/png" }],
        "textures": [{ "source": 0 }],
        "animations": animations,
        "accessors": buffers.accessors,
        "bufferViews": buffers.views,
        "buffers": [{ "byteLength": buffers.bin.len() }],
    });
    let header = gltf::binary::Header {
        magic: *b"glTF",
        version: 2,
        length: 0,
    };
    Ok(gltf::Glb {
        header,
        json: Cow::Owned(serde_json::to_vec(&root)?),
        bin: Some(Cow::Owned(buffers.bin)),
    }
    .to_vec()?)
}
