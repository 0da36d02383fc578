//! The stock ragdoll wizard's own output.

use fyrox::{
    core::reflect::Reflect,
    engine::ApplicationLoopController,
    scene::{Scene, ragdoll::Ragdoll},
};
use fyroxed_base::{
    Editor, StartupData, message::Message, plugin::EditorPlugin, plugins::ragdoll::RagdollPreset,
    scene::GameScene,
};
use hit_react::{HitReact, Role};
use knockabout_support::documents::atomic;
use tests::{actors::*, project, skeletons::Skeleton, *};

const PREFAB: &str = "scratch/wizard.rgs";

/// Fills in the wizard and presses its button, in the real editor with no window.
#[derive(Default)]
struct RunWizard {
    ticks_since: Option<u32>,
}

impl EditorPlugin for RunWizard {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        let entry = editor.scenes.current_scene_entry_ref();
        let Some(scene) = entry.controller.downcast_ref::<GameScene>() else {
            return;
        };
        match self.ticks_since {
            None => {
                let (graph, mut preset) = (
                    &mut editor.engine.scenes[scene.scene].graph,
                    RagdollPreset::default(),
                );
                let trunk = [
                    ("hips", "Hips"),
                    ("spine", "Spine"),
                    ("spine1", "Spine1"),
                    ("spine2", "Spine2"),
                    ("neck", "Neck"),
                    ("head", "Head"),
                ];
                let sided = [
                    ("up_leg", "UpLeg"),
                    ("leg", "Leg"),
                    ("foot", "Foot"),
                    ("shoulder", "Shoulder"),
                    ("arm", "Arm"),
                    ("fore_arm", "ForeArm"),
                    ("hand", "Hand"),
                ];
                let sided = ["Left", "Right"].into_iter().flat_map(|side| {
                    sided.map(|(slot, bone)| {
                        (
                            format!("{}_{slot}", side.to_lowercase()),
                            format!("{side}{bone}"),
                        )
                    })
                });
                for (slot, bone) in trunk
                    .map(|(slot, bone)| (slot.into(), bone.into()))
                    .into_iter()
                    .chain(sided)
                {
                    preset.set_field(
                        &slot,
                        Box::new(graph.find_handle_by_name_from_root(&bone)),
                        &mut |set| assert!(set.is_ok(), "{slot}"),
                    );
                }
                preset.create_and_send_command(graph, scene, &editor.message_sender);
            }
            Some(2) => editor.message_sender.send(Message::SaveScene {
                id: entry.id,
                path: PREFAB.into(),
            }),
            Some(5) => controller.exit(),
            Some(_) => {}
        }
        self.ticks_since = Some(self.ticks_since.map_or(0, |ticks| ticks + 1));
    }
}

#[test]
fn the_wizards_ragdoll_flinches_every_way_falls_and_keeps_its_pre_rotations() {
    let mut stage = Stage::with_floor();
    let mut scene = Scene::new();
    let (character, _) = Skeleton {
        pre_rotations: true,
        ..Skeleton::person()
    }
    .build(&mut scene.graph, Vec3::zeros(), |_, name| name.into());
    scene.graph[character].add_script(HitReact::default());
    project::scratch_file("wizard.rgs", &atomic::scene_text(&mut scene).unwrap());
    let mut editor = Editor::new(Some(StartupData {
        working_directory: project::enter().into(),
        scenes: vec![PREFAB.into()],
        named_objects: false,
    }));
    editor.add_game_plugin(game::Game::default());
    editor.add_editor_plugin(RunWizard::default());
    editor.run_headless();
    // The editor has its own complaints about having no window and no settings.
    stage.take_log();

    let roots = [0.0, -9.0].map(|x| stage.instance(PREFAB, v(x, 0.0, 0.0)));
    assert!(
        *stage
            .graph()
            .find_component::<Ragdoll>(roots[0])
            .unwrap()
            .1
            .is_active
    );
    let [hit, twin] = roots.map(|root| stage.named(root, "Character"));
    let pair = Pair { hit, twin };
    stage.run(0.2);
    assert_eq!(stage.reacting(hit).limbs().count(), 20);
    assert_eq!(
        stage.bone(hit, Role::LowerarmL),
        stage.named(hit, "LeftForeArm")
    );
    for push in [v(0.0, 0.0, -4.0), v(4.0, 0.0, 0.0)] {
        stage
            .hit(
                hit,
                &hit_react::Hit::new("melee", "chest").linear(hit_react::Impulse::Velocity(push)),
            )
            .unwrap();
        assert_in!(
            stage.peak(2.0, |stage| stage
                .offset(pair, Role::Head)
                .dot(&push.normalize())),
            0.04..0.5
        );
        assert_in!(stage.worst(pair), 0.0..0.01);
    }
    stage.assert_falls_and_rises(hit, 1.0, "the wizard's");
    assert_in!(stage.worst(pair), 0.0..0.01);
    assert_in!(
        stage.graph()[stage.named(hit, "Head")]
            .local_transform()
            .pre_rotation()
            .angle(),
        1.0..2.0
    );
}
