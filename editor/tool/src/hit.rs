//! `knockabout hit`: the real script in the real engine, measured against an unhit twin.

use crate::{
    Failure,
    character::{Character, Source, damaged},
    files::{Files, named_by},
    within,
};
use fyrox::{
    core::{log::MessageKind, pool::Handle},
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};
use hit_react::{Document, Hit, HitReact, Impulse, Profile, Refusal, shipped};
use knockabout_support::{
    FileError,
    documents::{names, resource::project_path},
    headless::Headless,
    scene::{
        clips,
        space::{Vec3, angle_between, flat, is_finite, pose_of_matrix},
    },
};
use std::{
    io,
    path::{Path, PathBuf},
};

/// The profile's name in the engine.
const PROFILE: &str = "data/the profile.hitreact";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Front,
    Back,
    Left,
    Right,
}

#[derive(clap::Args)]
pub struct Options {
    /// A .glb, .gltf or .fbx file, or a prefab. Nothing is written beside it
    #[arg(value_parser = crate::path())]
    model: PathBuf,
    /// A .hitreact file, or the name of the project's or a shipped one, such as melee
    #[arg(long, value_name = "FILE", value_parser = crate::path())]
    profile: PathBuf,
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
    /// How long to run, in seconds
    #[arg(long, default_value_t = 3.0, value_parser = within(0.001, 3600.0))]
    seconds: f32,
    /// Ticks per second
    #[arg(long, default_value_t = 60.0, value_parser = within(1.0, 2000.0))]
    rate: f32,
    /// Scale a model with no ragdoll to this height, in metres
    #[arg(long, value_parser = within(0.01, 1000.0))]
    height: Option<f32>,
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

fn choose_clip(options: &Options, graph: &Graph) -> Result<Option<String>, FileError> {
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

/// The character that is hit, and its twin, each in a scene of its own with the same handles.
struct Pair {
    engine: Headless,
    scenes: [Handle<Scene>; 2],
    node: Handle<Node>,
}

impl Pair {
    fn graph(&self) -> &Graph {
        &self.engine.engine.scenes[self.scenes[0]].graph
    }

    fn script(&self) -> Result<&HitReact, Failure> {
        Ok(self
            .graph()
            .try_get_script_of(self.node)
            .map_err(|error| error.to_string())?)
    }

    fn hit(&mut self, hit: &Hit) -> Result<(), Refusal> {
        let script = self.engine.engine.scenes[self.scenes[0]]
            .graph
            .try_get_script_of_mut::<HitReact>(self.node);
        script.map_err(|_| Refusal::NotReady)?.hit(hit).map(drop)
    }

    /// The angle in degrees and the offset in metres between a bone as drawn and the twin's.
    fn difference(&self, bone: Handle<Node>) -> (f32, Vec3) {
        let [hit, twin] = self.scenes.map(|scene| {
            pose_of_matrix(&self.engine.engine.scenes[scene].graph[bone].global_transform())
        });
        (
            angle_between(&hit.rotation, &twin.rotation).to_degrees(),
            hit.translation.vector - twin.translation.vector,
        )
    }
}

#[derive(Default)]
struct Summary {
    landed: u32,
    refused: Vec<Refusal>,
    /// The greatest deflection in degrees, its bone and its time.
    peak: (f32, String, f32),
    last_active: Option<f32>,
    active_at_end: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let source = Source::read(&options.model)?;
    let files = Files::default();
    source.add_surroundings(&files);
    add_profile(&files, &options.profile)?;
    let (mut engine, model) = source.load(
        files,
        &Path::new("data/the model").with_extension(source.extension()),
    )?;
    let (mut character, mut twin) = (
        Character::new(&source, &model, options.height)?,
        Character::new(&source, &model, options.height)?,
    );
    let clip = choose_clip(options, &character.scene.graph)?;
    isolate(&mut character.scene.graph, clip.as_deref());
    isolate(&mut twin.scene.graph, clip.as_deref());
    let scenes = [engine.add(character.scene), engine.add(twin.scene)];
    let mut pair = Pair {
        engine,
        scenes,
        node: character.node,
    };

    // The first tick starts the script and draws the rest pose; the second draws the clip.
    let dt = 1.0 / options.rate;
    pair.engine.tick(dt);
    let Some(facing) = pair.script()?.facing(pair.graph()) else {
        let fault = pair
            .engine
            .take_log()
            .find(|message| message.kind == MessageKind::Error);
        return Err(FileError::new(
            &options.model,
            fault.map_or("its script did not start".into(), |m| {
                m.content.trim().to_owned()
            }),
        )
        .into());
    };
    pair.engine.tick(dt);
    let front = flat(facing).try_normalize(1e-6).unwrap_or(Vec3::z());
    let from = match options.from {
        Side::Front => front,
        Side::Back => -front,
        Side::Left => Vec3::y().cross(&front),
        Side::Right => front.cross(&Vec3::y()),
    };
    let hit = Hit::new(PROFILE, &options.bone).linear(Impulse::Velocity(-from * options.speed));

    let summary = match measure(options, &mut pair, &hit) {
        // Whoever reads the rows has seen enough.
        Err(failure) if is_closed_pipe(&*failure) => return Ok(()),
        result => result?,
    };
    source.report_mends();
    character
        .notes
        .iter()
        .for_each(|note| eprintln!("note: {note}"));
    report(&summary, pair.script()?.limbs().count(), clip.as_deref());
    Ok(())
}

fn is_closed_pipe(failure: &(dyn std::error::Error + 'static)) -> bool {
    let in_csv = failure
        .downcast_ref::<csv::Error>()
        .and_then(|error| match error.kind() {
            csv::ErrorKind::Io(error) => Some(error),
            _ => None,
        });
    in_csv
        .or(failure.downcast_ref())
        .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A refusal that is the user's mistake, in the terms of the command line.
fn explain(options: &Options, refusal: &Refusal) -> String {
    let text = refusal
        .to_string()
        .replace("the hit's `bone`", "--bone")
        .replace(PROFILE, &options.profile.to_string_lossy());
    match refusal {
        Refusal::File(_) => format!(
            "{}: a file that it names: {text}",
            options.profile.display()
        ),
        Refusal::MissingRole(_) => format!(
            "{}: {text}; `knockabout rig` lists the roles that it has",
            options.model.display()
        ),
        _ => format!("{}: {text}", options.model.display()),
    }
}

fn measure(options: &Options, pair: &mut Pair, hit: &Hit) -> Result<Summary, Failure> {
    let mut rows = csv::Writer::from_writer(io::stdout().lock());
    let (mut summary, mut sent) = (Summary::default(), 0);
    for tick in 0..=(options.seconds * options.rate).round() as u32 {
        let time = (f64::from(tick) / f64::from(options.rate)) as f32;
        while sent < options.count
            && (sent as f32 * options.every * options.rate).round() as u32 <= tick
        {
            sent += 1;
            match pair.hit(hit) {
                Ok(()) => summary.landed += 1,
                Err(refusal)
                    if refusal.is_mistake() || matches!(refusal, Refusal::MissingRole(_)) =>
                {
                    return Err(explain(options, &refusal).into());
                }
                Err(refusal) => summary.refused.push(refusal),
            }
        }
        if tick == 0 {
            rows.write_record([
                "time",
                "bone",
                "weight",
                "deflection_deg",
                "offset_x",
                "offset_y",
                "offset_z",
            ])?;
        }
        summary.active_at_end = pair.script()?.is_reacting();
        for limb in pair.script()?.limbs() {
            let (name, (degrees, offset)) =
                (pair.graph()[limb.bone].name(), pair.difference(limb.bone));
            if !(degrees.is_finite() && is_finite(&offset)) {
                let cause = format!("its clip puts \"{name}\" nowhere at {time:.2} s");
                return Err(damaged(&options.model, cause).into());
            }
            // Adding zero turns a negative zero into a plain one.
            let figures = [limb.weight, degrees, offset.x, offset.y, offset.z]
                .map(|figure| format!("{:.6}", (figure * 1e6).round() / 1e6 + 0.0));
            rows.write_record(
                [format!("{time:.6}"), name.to_owned()]
                    .iter()
                    .chain(&figures),
            )?;
            if degrees > summary.peak.0 {
                summary.peak = (degrees, name.to_owned(), time);
            }
        }
        summary.last_active = summary
            .active_at_end
            .then_some(time + 1.0 / options.rate)
            .or(summary.last_active);
        pair.engine.tick(1.0 / options.rate);
    }
    rows.flush()?;
    Ok(summary)
}

fn report(summary: &Summary, limbs: usize, clip: Option<&str>) {
    let playing = clip.map_or("no clip".to_owned(), |clip| format!("playing \"{clip}\""));
    eprintln!("{limbs} limbs, {playing}; hits landed: {}", summary.landed);
    if let Some(first) = summary.refused.first() {
        eprintln!(
            "hits refused: {}, the first because: {first}",
            summary.refused.len()
        );
    }
    let (degrees, bone, time) = &summary.peak;
    if *degrees > 0.0 {
        eprintln!("peak: {bone} turned {degrees:.1}° at {time:.2} s");
    }
    match summary.last_active {
        _ if summary.active_at_end => eprintln!("still reacting at the end; --seconds runs longer"),
        Some(time) => eprintln!("back on the animation at {time:.2} s"),
        None => {}
    }
}
