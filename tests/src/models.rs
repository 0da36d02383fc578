//! Small model files: the robot's glTF with changes, and FBX from a skeleton.

use crate::{Quat, Vec3, project, skeletons::Skeleton, v};
use serde_json::{Value, json};
use std::{fmt::Write, fs};

/// The robot's glTF, to be changed.
#[derive(Clone)]
pub struct Gltf {
    pub root: Value,
    pub bin: Vec<u8>,
}

pub fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

pub fn each(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().unwrap().iter_mut()
}

impl Gltf {
    pub fn robot() -> Self {
        Self::of(&fs::read(project::workspace().join("data/models/robot.glb")).unwrap())
    }

    pub fn of(glb: &[u8]) -> Self {
        let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
        let (root, bin) = (
            serde_json::from_slice(&glb[20..end]).unwrap(),
            glb[end + 8..].to_vec(),
        );
        Self { root, bin }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub fn glb(&self) -> Vec<u8> {
        let (mut root, mut bin) = (self.root.clone(), self.bin.clone());
        bin.resize(bin.len().next_multiple_of(4), 0);
        root["buffers"][0]["byteLength"] = json!(bin.len());
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [all, described, data] =
            [28 + text.len() + bin.len(), text.len(), bin.len()].map(|n| (n as u32).to_le_bytes());
        [
            b"glTF\x02\0\0\0",
            &all[..],
            &described,
            b"JSON",
            &text,
            &data,
            b"BIN\0",
            &bin,
        ]
        .concat()
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        if self.root[list].is_null() {
            self.root[list] = json!([]);
        }
        let items = self.root[list].as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    pub fn node(&self, name: &str) -> usize {
        let mut nodes = self.root["nodes"].as_array().unwrap().iter();
        nodes.position(|node| node["name"] == name).unwrap()
    }

    /// The node with the mesh.
    pub fn skinned(&self) -> usize {
        let mut nodes = self.root["nodes"].as_array().unwrap().iter();
        nodes.position(|node| node["skin"].is_u64()).unwrap()
    }

    pub fn view(&self, view: usize) -> &[u8] {
        let view = &self.root["bufferViews"][view];
        &self.bin[number(&view["byteOffset"])..][..number(&view["byteLength"])]
    }

    pub fn add_view(&mut self, bytes: &[u8]) -> usize {
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        let view = json!({ "buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len() });
        self.bin.extend(bytes);
        self.push("bufferViews", view)
    }

    pub fn floats(&self, accessor: usize) -> Vec<f32> {
        let bytes = self.view(number(&self.root["accessors"][accessor]["bufferView"]));
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| f32::from_le_bytes(bytes))
            .collect()
    }

    /// Adds an accessor like another, with other data and with the fields of `changes`.
    pub fn add_like(&mut self, accessor: usize, bytes: &[u8], changes: Value) -> usize {
        let mut new = self.root["accessors"][accessor].clone();
        new["bufferView"] = json!(self.add_view(bytes));
        new.as_object_mut()
            .unwrap()
            .extend(changes.as_object().unwrap().clone());
        self.push("accessors", new)
    }

    pub fn add_floats(&mut self, like: usize, values: impl IntoIterator<Item = f32>) -> usize {
        let bytes: Vec<_> = values.into_iter().flat_map(f32::to_le_bytes).collect();
        self.add_like(like, &bytes, json!({}))
    }

    /// Changes the attributes of each of a mesh's primitives.
    pub fn change_attributes(&mut self, mesh: usize, change: impl Fn(&mut Self, &mut Value)) {
        let mut primitives = self.root["meshes"][mesh]["primitives"].take();
        each(&mut primitives).for_each(|primitive| change(self, &mut primitive["attributes"]));
        self.root["meshes"][mesh]["primitives"] = primitives;
    }

    pub fn require(&mut self, extension: &str) {
        self.push("extensionsUsed", json!(extension));
        self.push("extensionsRequired", json!(extension));
    }
}

/// A text FBX in centimetres, of a box for each bone and no skin. `up` is 1 for Y and 2 for Z.
pub fn fbx(skeleton: &Skeleton, version: u32, up: usize) -> Vec<u8> {
    let place = |point: Vec3| {
        100.0
            * if up == 2 {
                v(point.x, -point.z, point.y)
            } else {
                point
            }
    };
    let list = |numbers: Vec<String>| {
        format!(
            "*{} {{\n\t\t\ta: {}\n\t\t}}",
            numbers.len(),
            numbers.join(",")
        )
    };
    let bones: Vec<_> = skeleton
        .bones
        .iter()
        .filter(|bone| bone.radius > 0.0)
        .collect();
    let (mut objects, mut links) = (String::new(), String::new());
    for (index, bone) in bones.iter().enumerate() {
        let parent = bones.iter().position(|other| other.name == bone.parent);
        let (model, geometry, name) = (100 + index, 200 + index, &bone.name);
        let [x, y, z] =
            place(bone.from - parent.map_or(Vec3::zeros(), |parent| bones[parent].from)).into();
        let along = bone.to - bone.from;
        let turn = Quat::rotation_between(&Vec3::y(), &along)
            .unwrap_or(Quat::from_scaled_axis(Vec3::z() * std::f32::consts::PI));
        let corners = (0..8).flat_map(|corner| {
            let [x, y, z] = [1, 2, 4].map(|bit| f32::from(corner & bit != 0));
            let point: [f32; 3] = place(
                turn * v(
                    (2.0 * x - 1.0) * bone.radius,
                    y * along.norm(),
                    (2.0 * z - 1.0) * bone.radius,
                ),
            )
            .into();
            point.map(|number| format!("{number:.3}"))
        });
        let faces = [
            [0, 1, 3, 2],
            [4, 6, 7, 5],
            [0, 4, 5, 1],
            [2, 3, 7, 6],
            [0, 2, 6, 4],
            [1, 5, 7, 3],
        ];
        let faces = faces
            .into_iter()
            .flat_map(|[a, b, c, d]: [i32; 4]| [a, b, c, !d].map(|corner| corner.to_string()));
        let (corners, faces) = (list(corners.collect()), list(faces.collect()));
        writeln!(objects, "\tGeometry: {geometry}, \"Geometry::{name}\", \"Mesh\" {{\n\t\tVertices: {corners}\n\t\tPolygonVertexIndex: {faces}\n\t}}").unwrap();
        writeln!(objects, "\tModel: {model}, \"Model::{name}\", \"Mesh\" {{\n\t\tProperties70:  {{\n\t\t\tP: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",{x:.3},{y:.3},{z:.3}\n\t\t}}\n\t}}").unwrap();
        writeln!(
            links,
            "\tC: \"OO\",{geometry},{model}\n\tC: \"OO\",{model},{}",
            parent.map_or(0, |parent| 100 + parent)
        )
        .unwrap();
    }
    let axes = [
        ("UpAxis", up as i32),
        ("UpAxisSign", 1),
        ("FrontAxis", 3 - up as i32),
        ("FrontAxisSign", if up == 2 { -1 } else { 1 }),
    ];
    let axes = axes
        .map(|(name, value)| format!("\t\tP: \"{name}\", \"int\", \"Integer\", \"\",{value}\n"))
        .concat();
    format!(
        "FBXHeaderExtension:  {{\n\tFBXVersion: {version}\n}}\nGlobalSettings:  {{\n\tProperties70:  {{\n{axes}\t}}\n}}\nObjects:  {{\n{objects}}}\nConnections:  {{\n{links}}}\n"
    )
    .into_bytes()
}
