//! The recorded moments of one character, and their layout as a strip or an animation.

use super::picture::{self, Floor, Lens};
use crate::skin::{Matrices, Skin};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use hit_react::{HitReact, Posture};
use image::{Rgb, RgbImage, imageops};
use knockabout_support::scene::space::{Vec3, flat, lineage, yaw_towards};

const LEFT: Vec3 = Vec3::new(0.3, 0.55, 0.9);
const RIGHT: Vec3 = Vec3::new(0.98, 0.62, 0.2);
const MIDDLE: Vec3 = Vec3::new(0.8, 0.8, 0.78);
/// In pixels: a strip's greatest width, a character's height in it, and the room for a line of text.
const WIDEST: u32 = 1800;
const TALL: f32 = 220.0;
const LINE: u32 = 22;
/// The greatest size of an animation's view, in pixels.
const SCREEN: [f32; 2] = [640.0, 340.0];

struct Moment {
    /// In seconds from the first hit.
    time: f32,
    state: &'static str,
    matrices: Matrices,
    joints: Vec<Vec3>,
}

pub struct Reel {
    skin: Skin,
    paints: FxHashMap<Handle<Node>, Vec3>,
    floor: Floor,
    moments: Vec<Moment>,
}

impl Reel {
    /// For a character that faces `front` on a floor at `height`.
    pub fn new(graph: &Graph, script: &HitReact, front: Vec3, height: f32) -> Self {
        let role = |node| {
            script
                .limbs()
                .find(|limb| limb.bone == node)
                .map(|limb| limb.role)
        };
        let paints = graph.pair_iter().map(|(node, _)| {
            match lineage(graph, node).find_map(role).map(|role| role.name()) {
                Some(name) if name.starts_with("clavicle") => (node, MIDDLE),
                Some(name) if name.ends_with("_l") => (node, LEFT),
                Some(name) if name.ends_with("_r") => (node, RIGHT),
                _ => (node, MIDDLE),
            }
        });
        let skin = Skin::read(graph);
        let top = skin
            .corners(&skin.matrices(graph))
            .fold(height, |top, at| top.max(at.position.y));
        Self {
            floor: Floor {
                height,
                ruled_every: 0.25 * 10.0_f32.powf(((top - height) / 1.8).log10().round()),
                turn: yaw_towards(front),
            },
            paints: paints.collect(),
            moments: Vec::new(),
            skin,
        }
    }

    /// The distance between the floor's rules, in metres.
    pub fn ruled_every(&self) -> f32 {
        self.floor.ruled_every
    }

    pub fn record(&mut self, graph: &Graph, script: &HitReact, time: f32) {
        let state = match script.posture() {
            _ if script.is_dead() => "dead",
            Posture::Down => "down",
            Posture::GettingUp => "getting up",
            _ if script.is_staggering() => "staggering",
            _ => "",
        };
        self.moments.push(Moment {
            time,
            state,
            matrices: self.skin.matrices(graph),
            joints: script
                .limbs()
                .map(|limb| graph[limb.bone].global_position())
                .collect(),
        });
    }

    /// How far any joint moved into the last moment, in metres.
    pub fn last_move(&self) -> f32 {
        let last = self.moments.windows(2).last();
        last.map_or(0.0, |pair| pair[0].distance(&pair[1]))
    }

    /// A view from `eye` that holds some moments, each about its own `origin`, at one pixel a metre.
    fn frame<'a>(
        &self,
        eye: Vec3,
        moments: impl Iterator<Item = (&'a Moment, Vec3)>,
    ) -> (Lens, Vec3) {
        let turn = picture::seen_from(eye);
        let (mut low, mut high) = (Vec3::repeat(f32::MAX), Vec3::repeat(f32::MIN));
        for (moment, origin) in moments {
            for corner in self.skin.corners(&moment.matrices).step_by(3) {
                let height = corner.position.y.max(self.floor.height);
                let seen = turn * (flat(corner.position - origin) + Vec3::y() * height);
                (low, high) = (low.inf(&seen), high.sup(&seen));
            }
        }
        let lens = Lens {
            turn,
            centre: (low + high) / 2.0 + Vec3::y() * (0.02 * (high - low).y),
            pixels_per_metre: 1.0,
            size: [1, 1],
        };
        (lens, high - low + Vec3::repeat(0.2 * (high - low).y))
    }

    fn picture(&self, moment: &Moment, lens: &Lens) -> RgbImage {
        let corners: Vec<_> = self.skin.corners(&moment.matrices).collect();
        let paint = |bone| self.paints.get(&bone).copied().unwrap_or(MIDDLE);
        let mut picture = lens.draw((&corners, &self.skin.triangles), paint, self.floor);
        picture::label(
            &mut picture,
            [5, 2],
            &format!("{:.2} s  {}", moment.time, moment.state),
        );
        picture
    }

    /// The first, the last, and others between, closer together where more happens.
    fn choose(&self, count: usize) -> Vec<&Moment> {
        let moves: Vec<_> = self
            .moments
            .windows(2)
            .map(|pair| pair[0].distance(&pair[1]))
            .collect();
        let idle = 0.3 * moves.iter().sum::<f32>() / moves.len().max(1) as f32 + 1e-9;
        let (total, mut gone) = (moves.iter().map(|step| step + idle).sum::<f32>(), 0.0);
        let mut chosen = Vec::from_iter(self.moments.first());
        for (step, moment) in moves.iter().zip(&self.moments[1..]) {
            gone += step + idle;
            if gone * (count - 1) as f32 >= total * chosen.len() as f32 * 0.9999 {
                chosen.push(moment);
            }
        }
        chosen
    }

    /// Rows of `count` frames from each of the `eyes`, which follow the character, under a title.
    pub fn strip(&self, eyes: &[Vec3], count: usize, title: &str) -> RgbImage {
        let moments = self.choose(count);
        let centred = || moments.iter().map(|&moment| (moment, moment.middle()));
        let views: Vec<_> = eyes.iter().map(|&eye| self.frame(eye, centred())).collect();
        let extent = views
            .iter()
            .fold(Vec3::repeat(1e-6), |most, view| most.sup(&view.1));
        let scale = TALL / extent.y.max(0.7 * extent.x);
        let size @ [width, height] =
            [(extent.x * scale).max(130.0), extent.y * scale].map(|side| side as u32 + 2);
        let rows = moments.len().div_ceil((WIDEST / width) as usize) as u32;
        let columns = (moments.len() as u32).div_ceil(rows);
        let whole = LINE + rows * height * views.len() as u32;
        let mut sheet = RgbImage::from_pixel((columns * width).max(600), whole, Rgb([255; 3]));
        picture::label(&mut sheet, [5, 2], title);
        for (view, (lens, _)) in (0..).zip(views) {
            for (index, (moment, origin)) in (0..).zip(centred()) {
                let lens = Lens {
                    centre: lens.centre + lens.turn * origin,
                    pixels_per_metre: scale,
                    size: size.map(|side| side - 2),
                    ..lens
                };
                let [x, y] = [
                    index % columns * width,
                    LINE + (view * rows + index / columns) * height,
                ];
                imageops::replace(&mut sheet, &self.picture(moment, &lens), x.into(), y.into());
            }
        }
        sheet
    }

    /// A frame every `interval` seconds, from fixed `eyes` side by side.
    pub fn animation(
        &self,
        eyes: &[Vec3],
        interval: f32,
    ) -> impl ExactSizeIterator<Item = RgbImage> {
        let all = || {
            self.moments
                .iter()
                .step_by(4)
                .map(|moment| (moment, Vec3::zeros()))
        };
        let views: Vec<_> = eyes.iter().map(|&eye| self.frame(eye, all())).collect();
        let extent = views
            .iter()
            .fold(Vec3::repeat(1e-6), |most, view| most.sup(&view.1));
        let scale = (SCREEN[0] / extent.x).min(SCREEN[1] / extent.y);
        let size @ [width, height] =
            [(extent.x * scale).max(200.0), SCREEN[1]].map(|side| side as u32);
        let [first, last] = [0, self.moments.len() - 1].map(|at| self.moments[at].time);
        (0..((last - first) / interval) as u32 + 1).map(move |frame| {
            let time = first + frame as f32 * interval - 1e-4;
            let at = self.moments.partition_point(|moment| moment.time < time);
            let mut screen = RgbImage::new(width * views.len() as u32, height);
            for (view, &(lens, _)) in (0..).zip(&views) {
                let lens = Lens {
                    pixels_per_metre: scale,
                    size,
                    ..lens
                };
                let picture = self.picture(&self.moments[at.min(self.moments.len() - 1)], &lens);
                imageops::replace(&mut screen, &picture, i64::from(view * width), 0);
            }
            screen
        })
    }
}

impl Moment {
    fn middle(&self) -> Vec3 {
        flat(self.joints.iter().sum::<Vec3>()) / self.joints.len().max(1) as f32
    }

    fn distance(&self, other: &Self) -> f32 {
        let moves = self
            .joints
            .iter()
            .zip(&other.joints)
            .map(|(a, b)| (a - b).norm());
        moves.fold(0.0, f32::max)
    }
}
