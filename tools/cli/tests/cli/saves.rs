//! Saving, inspecting and replaying.

use matter_core::{Command, Paint, Rect, Scene, Simulation, ThermalSource};
use serde_json::json;

use crate::{DATABASE, Folder};

#[test]
fn a_run_that_is_saved_halfway_ends_as_an_unbroken_one() {
    let folder = Folder::new();
    folder.matter("run volcano --ticks 100 --save a.matterworld", 0);
    let [resumed, unbroken] = ["a.matterworld --ticks 100", "volcano --ticks 200"]
        .map(|start| folder.json(&format!("run {start}"), 0));
    assert_eq!((&resumed["tick"], &resumed["hash"]), (&json!(200), &unbroken["hash"]));
}

#[test]
fn a_world_past_the_limit_names_the_option_that_raises_it() {
    let folder = Folder::new();
    folder.write("wide.toml", "width = 16384\nheight = 2049");
    folder.matter("run wide.toml --ticks 0 --save a.matterworld --record a.matterreplay", 0);
    for command in ["run a.matterworld --ticks 0", "replay a.matterreplay"] {
        assert!(folder.matter(command, 1).stderr.contains("give --max-cells 33570816"), "{command}");
        folder.matter(&format!("{command} --max-cells 33570816"), 0);
    }
    assert_eq!(folder.json("inspect a.matterworld", 0)["height"], 2049);
}

#[test]
fn a_replay_of_earlier_rules_plays_and_says_that_it_is_unchecked() {
    let folder = Folder::new();
    folder.write("a.matterreplay", include_bytes!("../../../../tests/fixtures/1/replay.matterreplay"));
    let report = folder.json("replay a.matterreplay", 0);
    assert_eq!((&report["tick"], &report["ticks_checked"]), (&json!(24), &json!(0)));
    assert!(report["warnings"][0]["message"].as_str().unwrap().contains("hashes cannot be checked"));
}

#[test]
fn a_saved_world_runs_again_with_the_same_cells() {
    let folder = Folder::new();
    let first = folder.json("run forest-fire --ticks 200 --save a.matterworld --cells a.cells", 0);
    let again = folder.json("run a.matterworld --ticks 0 --cells b.cells", 0);
    assert_eq!(folder.read("a.cells"), folder.read("b.cells"));
    assert_eq!((&again["counts"], &again["warnings"]), (&first["counts"], &json!([])));

    let inspected = folder.json("inspect a.matterworld", 0);
    assert_eq!((&inspected["kind"], &inspected["tick"]), (&json!("saved world"), &json!(200)));
    for (name, count) in first["counts"].as_object().unwrap() {
        assert_eq!(inspected["counts"].get(name).unwrap_or(&json!(0)), count, "{name}");
    }
    let later = folder.json("run a.matterworld --ticks 100 --save a.matterworld", 0);
    assert!(later["counts"]["leaf"].as_u64() < first["counts"]["leaf"].as_u64(), "it burns on");
    assert_eq!(folder.json("inspect a.matterworld", 0)["counts"]["leaf"], later["counts"]["leaf"]);
    folder.matter("run a.matterworld --ticks 1 --cells a.matterworld", 1);
}

#[test]
fn substances_are_found_by_name_or_replaced() {
    let folder = Folder::new();
    folder.matter("run shaft.toml --ticks 5 --save a.matterworld", 0);
    folder.write("reordered.toml", format!("[[substance]]\nname = 'first'\nphase = 'solid'\n{DATABASE}"));
    let counts =
        |options: &str| folder.json(&format!("run a.matterworld --ticks 3 {options}"), 0)["counts"].take();
    assert_eq!(counts("--database reordered.toml"), json!({ "empty": 139, "first": 0, "grit": 1 }));
    assert_eq!(counts("--replace grit=sand")["sand"], 1);
    assert_eq!(counts("--replace grit=empty")["empty"], 140);

    let refusal = folder.matter("run a.matterworld --ticks 0", 1).stderr;
    assert!(
        ["a.matterworld", "\"grit\"", "--database"].iter().all(|part| refusal.contains(part)),
        "{refusal}"
    );
    assert!(folder.matter("run a.matterworld --ticks 0 --replace grit=snad", 1).stderr.contains("snad"));
    assert!(
        folder
            .matter("run a.matterworld --ticks 0 --replace grit=sand", 0)
            .stderr
            .contains("another database")
    );
    folder.matter("run a.matterworld --ticks 0 --replace grit", 2);
    folder.matter("run shaft.toml --ticks 0 --database grit.toml", 1);
}

#[test]
fn a_damaged_world_is_named_as_such() {
    let folder = Folder::new();
    folder.matter("run dam --ticks 0 --save a.matterworld", 0);
    let bytes = folder.read("a.matterworld");
    for (length, reason) in [(bytes.len() - 1, "damaged"), (0, "not something that Matter saved")] {
        folder.write("a.matterworld", &bytes[..length]);
        for command in ["run a.matterworld --ticks 0", "inspect a.matterworld"] {
            let message = folder.matter(command, 1).stderr;
            assert!(message.contains("a.matterworld") && message.contains(reason), "{message}");
        }
    }
}

#[test]
fn a_replay_gives_the_run_again_on_any_stepper() {
    let folder = Folder::new();
    let run = folder.json("run volcano --ticks 40 --record a.matterreplay --cells a.cells --every 20", 0);
    for stepper in ["--threads 1", "--backend reference"] {
        let replayed = folder.json(&format!("replay a.matterreplay {stepper} --cells b.cells --every 20"), 0);
        assert_eq!((&replayed["hash"], &replayed["ticks_checked"]), (&run["hash"], &json!(40)));
        assert_eq!(folder.read("a.cells"), folder.read("b.cells"));
    }
    assert_eq!(folder.json("inspect a.matterreplay", 0)["ticks"], 40);
    assert!(folder.matter("run a.matterreplay --ticks 1", 1).stderr.contains("matter replay"));
}

#[test]
fn a_replay_names_the_first_tick_that_differs() {
    let folder = Folder::new();
    let hash = folder.json("run shaft.toml --ticks 17", 0)["hash"].take();
    let hash = u64::from_str_radix(hash.as_str().unwrap(), 16).unwrap().to_le_bytes();
    folder.matter("run shaft.toml --ticks 30 --record a.matterreplay", 0);
    let mut bytes = folder.read("a.matterreplay");
    let place = bytes.windows(8).position(|window| window == hash).unwrap();
    bytes[place] ^= 1;
    matter_tests::renew_checksum(&mut bytes);
    folder.write("a.matterreplay", bytes);
    assert_eq!(folder.json("replay a.matterreplay", 1)["first_differing_tick"], 17);
    assert!(folder.matter("replay a.matterreplay", 1).stderr.contains("first differs at tick 17"));
}

fn start(scene: &Scene) -> Simulation {
    scene.start(scene.builder().threads(1)).unwrap()
}

#[test]
fn a_snapshot_carries_on_exactly() {
    let (folder, mut world) = (Folder::new(), start(&Scene::built_in("dam").unwrap()));
    world.add_source(&ThermalSource::new([9, 9], 20.0, 200, 99.0)).unwrap();
    world.schedule(12, Command::paint(&Paint::erase(Rect::new(0, 0, 30, 30))).unwrap()).unwrap();
    (0..7).for_each(|_| world.step());
    folder.write("a.snapshot", world.snapshot().to_bytes());
    (0..10).for_each(|_| world.step());
    let expected = (&json!(17), &json!(format!("{:016x}", world.hash())));
    for command in ["run a.snapshot --ticks 10 --record a.matterreplay", "replay a.matterreplay"] {
        let report = folder.json(command, 0);
        assert_eq!((&report["tick"], &report["hash"]), expected, "{command}");
    }
    // Its host could not read a saved world in its place.
    folder.matter("run a.snapshot --ticks 0 --save a.snapshot", 1);
}

#[test]
fn a_snapshot_opens_under_any_database_that_has_or_replaces_its_substances() {
    let folder = Folder::new();
    let world = start(&Scene::load(folder.path("shaft.toml")).unwrap());
    folder.write("a.snapshot", world.snapshot().to_bytes());
    let report = folder.json("run a.snapshot --ticks 0 --database grit.toml", 0);
    assert_eq!(report["hash"], format!("{:016x}", world.hash()));
    let message = folder.matter("run a.snapshot --ticks 0", 1).stderr;
    assert!(message.contains("a.snapshot") && message.contains("--database FILE"), "{message}");
    let replaced = folder.json("run a.snapshot --ticks 5 --replace grit=sand", 0);
    assert_eq!(replaced["counts"]["sand"], 1);
    assert!(replaced["warnings"][0]["message"].as_str().unwrap().contains("another database"));
}

#[test]
fn a_damaged_stamp_is_not_taken_for_a_world() {
    let (folder, world) = (Folder::new(), start(&Scene::built_in("dam").unwrap()));
    let bytes = world.copy(Rect::new(0, 0, 9, 9)).unwrap().to_bytes();
    for (length, reason) in [(bytes.len() - 1, "the stamp is damaged"), (5, "its start is damaged")] {
        folder.write("a.matterstamp", &bytes[..length]);
        let message = folder.matter("inspect a.matterstamp", 1).stderr;
        assert!(message.contains(reason) && !message.contains("is needed"), "{message}");
    }
}

#[test]
fn a_missing_file_is_named_once() {
    for command in ["run nothere.matterworld --ticks 0", "inspect nothere", "replay nothere"] {
        let message = Folder::new().matter(command, 1).stderr;
        assert!(message.matches("nothere").count() == 1 && message.contains("check the path"), "{message}");
    }
}
