//! What `hit` and `film` share: a character in the real engine, and the hits that it is to take.

use crate::{
    Failure,
    character::{Character, Shaping},
    files::{Files, named_by},
    open,
    skin::Skin,
    terminal, within,
};
use fyrox::{
    core::{log::MessageKind, pool::Handle},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use hit_react::{Document, Hit, HitReact, Impulse, Profile, Refusal, shipped};
use knockabout_import::Source;
use knockabout_support::{
    FileError,
    documents::{names, resource::project_path},
    headless::Headless,
    scene::{
        clips,
        space::{Vec3, flat},
    },
};
use std::{
    fmt,
    path::{Path, PathBuf},
};

/// The profile's name in the engine.
const PROFILE: &str = "data/the profile.hitreact";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Side {
    Front,
    Back,
    Left,
    Right,
}

#[derive(clap::Args)]
pub struct Flags {
    /// A .glb, .gltf, .vrm or .fbx file, or a prefab. Nothing is written beside it
    #[arg(value_parser = crate::path())]
    pub model: PathBuf,
    /// The role or bone to hit
    #[arg(long, value_name = "NAME", default_value = "chest")]
    bone: String,
    /// The clip to play [default: the first, if there is one]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// The side of the character that the hit comes from
    #[arg(long, value_enum, default_value = "front", ignore_case = true)]
    from: Side,
    /// The velocity change, in m/s
    #[arg(long, default_value_t = 4.0, value_parser = within(0.0, 1e6))]
    speed: f32,
    /// How many hits
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(0..=1_000_000))]
    count: u32,
    /// Seconds between hits
    #[arg(long, default_value_t = 0.3, value_parser = within(0.0, 3600.0))]
    every: f32,
    /// Ticks per second
    #[arg(long, default_value_t = 60.0, value_parser = within(1.0, 2000.0))]
    pub rate: f32,
    #[command(flatten)]
    shaping: Shaping,
}

impl Flags {
    /// When the last hit lands, in seconds.
    pub fn last_hit(&self) -> f32 {
        self.count.saturating_sub(1) as f32 * self.every
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = format!("{:?}", self.from).to_lowercase();
        write!(f, "{} m/s on {} from the {side}", self.speed, self.bone)
    }
}

/// Adds the profile, and the files that it names: from the nearest folder above it that has them,
/// or else from the working directory.
fn add_profile(files: &Files, path: &Path) -> Result<(), Failure> {
    let in_project = PathBuf::from(shipped::path_of(&path.to_string_lossy(), "hitreact"));
    let path = if path.is_file() { path } else { &in_project };
    let profile = match shipped::text_of(path).filter(|_| !path.exists()) {
        Some(text) => Profile::from_bytes(path, text.as_bytes())?,
        None => Profile::from_file(path)?,
    };
    files.add_bytes(Path::new(PROFILE), profile.to_ron()?.into_bytes());
    let named = [
        (profile.muscles_file(), "physanim"),
        (profile.constraints_file(), "constraints"),
    ];
    let paths = named.map(|(name, kind)| project_path(&shipped::path_of(name?, kind)).ok());
    for named in paths.into_iter().flatten() {
        if let Some(place) = named_by(path, &named) {
            files.add_file(&named, &place);
        }
    }
    Ok(())
}

fn choose_clip(options: &Flags, graph: &Graph) -> Result<Option<String>, FileError> {
    let clips = clips::names(graph, graph.get_root());
    let Some(wanted) = &options.clip else {
        return Ok(clips.first().map(|&clip| clip.into()));
    };
    let found = clips
        .iter()
        .find(|clip| *clip == wanted)
        .or_else(|| clips.iter().find(|clip| clip.eq_ignore_ascii_case(wanted)));
    found.map(|&clip| Some(clip.into())).ok_or_else(|| {
        let fix = match &names::nearest(wanted, clips.iter().copied(), 3)[..] {
            [] => "it has none, so leave out --clip".to_owned(),
            nearest => format!("the nearest are {}", names::quoted(nearest)),
        };
        FileError::new(&options.model, format!("has no clip \"{wanted}\"; {fix}"))
    })
}

/// Leaves the character standing still, playing one clip, with nothing but our hits to move it.
fn isolate(graph: &mut Graph, clip: Option<&str>) {
    clips::play_only(graph, graph.get_root(), clip);
    for node in graph.linear_iter_mut() {
        if let Some(script) = node.try_get_script_mut::<HitReact>() {
            script.knock_down.strength = None;
            script.impacts.enabled = false;
        }
    }
}

/// Puts a floor under the lowest point of the skin, and returns its height.
fn add_floor(graph: &mut Graph) -> f32 {
    graph.update_hierarchical_data();
    let skin = Skin::read(graph);
    let matrices = skin.matrices(graph);
    let height = skin
        .corners(&matrices)
        .map(|corner| corner.position.y)
        .reduce(f32::min);
    let height = height.filter(|height| height.is_finite()).unwrap_or(0.0);
    let slab = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(200.0, 5.0, 200.0))
        .with_friction(0.5)
        .build(graph);
    let floor = RigidBodyBuilder::new(BaseBuilder::new().with_child(slab))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    graph[floor].set_position(Vec3::y() * (height - 5.0));
    height
}

/// Each character has a scene of its own, with the same handles. The first is the one that is hit.
pub struct Trial<'a> {
    flags: &'a Flags,
    profile: &'a Path,
    source: Source,
    model: ModelResource,
    engine: Headless,
    scenes: Vec<Handle<Scene>>,
    /// The node with the script.
    node: Handle<Node>,
    remarks: Vec<String>,
    pub clip: Option<String>,
    /// The way that it faced at the start, level.
    pub front: Vec3,
    sent: u32,
    pub landed: u32,
    first_refusal: Option<Refusal>,
}

impl<'a> Trial<'a> {
    pub fn new(flags: &'a Flags, profile: &'a Path) -> Result<Self, Failure> {
        let source = open::read(&flags.model)?;
        let files = open::surroundings(&source);
        add_profile(&files, profile)?;
        let name = Path::new("data/the model").with_extension(source.format.extension());
        let (engine, model) = open::load(&source, files, &name)?;
        Ok(Self {
            flags,
            profile,
            source,
            model,
            engine,
            scenes: Vec::new(),
            node: Handle::NONE,
            remarks: Vec::new(),
            clip: None,
            front: Vec3::z(),
            sent: 0,
            landed: 0,
            first_refusal: None,
        })
    }

    /// Adds a character, and returns the height of its floor.
    pub fn add(&mut self) -> Result<f32, Failure> {
        let character = Character::new(&self.source, &self.model, &self.flags.shaping.choices())?;
        // The character may be its scene's root, and a floor under that would move with it.
        let (made, mut scene) = (&character.scene.graph, Scene::new());
        let graph = &mut scene.graph;
        let (_, copies) = made.copy_node(
            made.get_root(),
            graph,
            false,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        self.clip = choose_clip(self.flags, graph)?;
        isolate(graph, self.clip.as_deref());
        let floor = add_floor(graph);
        self.node = character.node;
        if self.scenes.is_empty() {
            self.remarks = character.remarks(&self.source);
        }
        copies.map(&mut self.node);
        self.scenes.push(self.engine.add(scene));
        Ok(floor)
    }

    /// The first tick starts the script and draws the rest pose; the second draws the clip.
    pub fn start(&mut self) -> Result<(), Failure> {
        self.tick();
        let Some(facing) = self.script()?.facing(self.graph(0)) else {
            let mut log = self.engine.take_log();
            let fault = log.find(|message| message.kind == MessageKind::Error);
            let fault = fault
                .as_ref()
                .map_or("its script did not start", |m| m.content.trim());
            return Err(FileError::new(&self.flags.model, fault).into());
        };
        self.front = flat(facing).try_normalize(1e-6).unwrap_or(Vec3::z());
        self.tick();
        Ok(())
    }

    pub fn tick(&mut self) {
        self.engine.tick(1.0 / self.flags.rate);
    }

    pub fn graph(&self, character: usize) -> &Graph {
        &self.engine.engine.scenes[self.scenes[character]].graph
    }

    pub fn script(&self) -> Result<&HitReact, Failure> {
        let script = self.graph(0).try_get_script_of(self.node);
        Ok(script.map_err(|error| error.to_string())?)
    }

    /// Whether it has had every hit.
    pub fn is_spent(&self) -> bool {
        self.sent == self.flags.count
    }

    /// Has `deal` give the hits that are due in this tick, counted from the first hit's.
    pub fn strike(
        &mut self,
        tick: u32,
        deal: impl Fn(&mut HitReact, &Hit) -> Result<(), Refusal>,
    ) -> Result<(), Failure> {
        let (flags, front) = (self.flags, self.front);
        let from = match flags.from {
            Side::Front => front,
            Side::Back => -front,
            Side::Left => Vec3::y().cross(&front),
            Side::Right => front.cross(&Vec3::y()),
        };
        let hit = Hit::new(PROFILE, &flags.bone).linear(Impulse::Velocity(-from * flags.speed));
        while !self.is_spent()
            && (self.sent as f32 * flags.every * flags.rate).round() as u32 <= tick
        {
            self.sent += 1;
            let graph = &mut self.engine.engine.scenes[self.scenes[0]].graph;
            let script = graph.try_get_script_of_mut(self.node);
            match script.map_or(Err(Refusal::NotReady), |script| deal(script, &hit)) {
                Ok(()) => self.landed += 1,
                Err(refusal)
                    if refusal.is_mistake() || matches!(refusal, Refusal::MissingRole(_)) =>
                {
                    return Err(self.explain(&refusal).into());
                }
                Err(refusal) => _ = self.first_refusal.get_or_insert(refusal),
            }
        }
        Ok(())
    }

    /// A refusal that is the user's mistake, in the terms of the command line.
    fn explain(&self, refusal: &Refusal) -> String {
        let (model, profile) = (self.flags.model.display(), self.profile.display());
        let text = refusal.to_string().replace("the hit's `bone`", "--bone");
        let text = text.replace(PROFILE, &self.profile.to_string_lossy());
        match refusal {
            Refusal::File(_) => format!("{profile}: a file that it names: {text}"),
            Refusal::MissingRole(_) => {
                format!("{model}: {text}; `knockabout rig` lists the roles that it has")
            }
            _ => format!("{model}: {text}"),
        }
    }

    /// Says what was mended and guessed, and what came of the hits.
    pub fn report(&self) -> Result<(), Failure> {
        self.remarks.iter().for_each(terminal::tell);
        let playing = self.clip.as_ref().map(|clip| format!("playing \"{clip}\""));
        let (limbs, playing) = (
            self.script()?.limbs().count(),
            playing.unwrap_or("no clip".into()),
        );
        terminal::tell(format_args!(
            "{limbs} limbs, {playing}; hits landed: {}",
            self.landed
        ));
        if let Some(first) = &self.first_refusal {
            terminal::tell(format_args!(
                "hits refused: {}, the first because: {first}",
                self.sent - self.landed
            ));
        }
        Ok(())
    }
}
