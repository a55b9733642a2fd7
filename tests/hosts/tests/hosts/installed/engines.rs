//! The SDL2 sandbox, Box2D and LÖVE.

use std::collections::BTreeMap;

use matter_core::Scene;

use super::*;

static SANDBOX: LazyLock<PathBuf> = LazyLock::new(|| build_with_cmake("bindings/sdl2"));

fn has_box2d(test: &str, tools: &[&str]) -> bool {
    let found = Path::new("/usr/include/box2d").exists();
    if !found {
        matter_tests::skip(test, "libbox2d-dev");
    }
    found && has(test, tools)
}

#[test]
fn a_scripted_user_paints_in_the_sandbox() {
    if !has("the SDL2 sandbox", &["c++", "sdl2-config"]) {
        return;
    }
    let mut run = command("./sandbox --script", &SANDBOX);
    let printed =
        output(run.arg(root().join("tests/hosts/programs/sandbox.txt")).env("SDL_VIDEODRIVER", "dummy"));
    let counts: Vec<u64> =
        printed.lines().map(|line| line.split_once(' ').unwrap().1.parse().unwrap()).collect();
    let [rock, water, undone, steam, loaded] = counts[..] else { panic!("{printed}") };
    assert!(rock > 1000 && water > 100 && undone == 0 && steam > 0 && loaded == water, "{printed}");
}

/// A window that had lost its context would keep an old picture, or read back black.
#[test]
fn the_sandbox_keeps_drawing_with_opengl_while_its_world_moves_to_a_gpu_and_back() {
    if !has("the G key of the SDL2 sandbox", &["c++", "sdl2-config", "xvfb-run"]) {
        return;
    }
    let play = |name: &str, script: &str, variables: &[(&str, &str)]| {
        let place = folder(&format!("sandbox-{name}"));
        fs::write(place.join("script.txt"), script).unwrap();
        let mut run = command("xvfb-run --auto-servernum", &place);
        run.arg(SANDBOX.join("sandbox")).args(["--script", "script.txt"]).env_remove("WGPU_BACKEND");
        run.envs([("SDL_VIDEODRIVER", "x11"), ("SDL_RENDER_DRIVER", "opengl")])
            .envs(variables.iter().copied());
        (output(&mut run), ["on-gpu.bmp", "back-on-cpu.bmp"].map(|file| fs::read(place.join(file)).unwrap()))
    };
    let script = read("tests/hosts/programs/sandbox-gpu.txt");
    let (_, expected) = play("cpu", &script.replace("key G", ""), &[]);
    assert!(expected[0] != expected[1], "the sand falls between the pictures");
    let (egl, gl) = (("SDL_VIDEO_X11_FORCE_EGL", "1"), ("WGPU_BACKEND", "gl"));
    for (name, variables) in [("glx", &[][..]), ("egl", &[egl]), ("glx-gl", &[gl]), ("egl-gl", &[egl, gl])] {
        let (printed, pictures) = play(name, &script, variables);
        let drivers: Vec<_> = printed.lines().filter(|line| line.starts_with("opengl")).collect();
        assert!(
            matches!(drivers[..], [gpu, "opengl CPU"] if gpu.starts_with("opengl GPU")),
            "{name}: {printed}"
        );
        assert!(pictures == expected, "{name}: the pictures differ from those of the CPU");
    }
}

#[test]
fn a_ball_and_a_crate_cross_chunk_borders_without_catching() {
    if has_box2d("colliders in Box2D", &["c++"]) {
        let printed = output(&mut command("./rolling", &build_with_cmake("tests/hosts/programs/box2d")));
        let figures: Vec<f32> = printed.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
        let [ball, ball_loss, crate_, crate_loss, downhill, downhill_loss, drop] = figures[..] else {
            panic!("{printed}")
        };
        assert!([ball, crate_, downhill].iter().all(|&cells| cells > 6.0 * 64.0), "{printed}");
        // Of 60 cells a second on the level, and over 100 at the foot of the slope.
        assert!(
            ball_loss < 0.1 && crate_loss < 0.1 && downhill_loss < 3.0 && (drop - 20.0).abs() < 0.5,
            "{printed}"
        );
    }
}

#[test]
fn a_scripted_player_crosses_the_quarry() {
    if !has_box2d("the game", &["c++", "sdl2-config"]) {
        return;
    }
    let mut run = command("./quarry --script", &build_with_cmake("bindings/box2d"));
    let printed =
        output(run.arg(root().join("tests/hosts/programs/quarry.txt")).env("SDL_VIDEODRIVER", "dummy"));
    let report = |line: &'_ str| -> BTreeMap<String, f32> {
        let pairs = line.split_whitespace().map(|pair| pair.split_once('=').unwrap());
        pairs.map(|(name, figure)| (name.into(), figure.parse().unwrap())).collect()
    };
    let reports: Vec<_> = printed.lines().map(report).collect();
    let [start, swimming, ashore, tunnelled, bombed, end, filled, poured, burnt] = &reports[..] else {
        panic!("{printed}")
    };
    for (outcome, holds) in [
        ("the player stands on the sand", (start["y"] - 67.0).abs() < 2.0 && start["wet"] == 0.0),
        ("a crate rests on the sand", (start["dry_crate_y"] - 66.0).abs() < 2.0),
        ("crates splash", start["splashes"] > 0.0),
        ("a crate floats half under", (start["crate_wet"] - 0.5).abs() < 0.05 && start["crate_y"] > 48.0),
        ("the player swims", swimming["wet"] > 0.5 && swimming["x"] > 100.0 && swimming["y"] > 35.0),
        ("no water is lost", ashore["water"] == start["water"]),
        ("the hill stops the player", (220.0..250.0).contains(&ashore["x"]) && ashore["dug"] == 0.0),
        ("the player digs through", tunnelled["x"] > 280.0 && tunnelled["dug"] > 300.0),
        ("a bomb sets off the gunpowder", tunnelled["blasts"] == 0.0 && bombed["blasts"] > 1.0),
        ("the player reaches the salt", bombed["salt"] == 0.0 && end["salt"] > 50.0),
        ("a boulder falls and is ground again", end["fallen"] > 100.0 && end["pieces"] == 0.0),
        (
            "the flask takes exactly its fill",
            filled["flask"] == 200.0 && filled["water"] == end["water"] - 200.0,
        ),
        (
            "what leaves the flask is in the world",
            poured["flask"] < 150.0 && poured["flask"] + poured["water"] == end["water"],
        ),
        ("the tree falls as it burns", burnt["fallen_burning"] > poured["fallen_burning"]),
        ("the tree breaks", burnt["broken_off"] > poured["broken_off"]),
        ("water is heard, and no blast yet", ashore["heard_water"] > 0.3 && ashore["heard_blast"] == 0.0),
        (
            "the rest is heard",
            ["fire", "sand", "crumbling", "blast"].iter().all(|name| burnt[&format!("heard_{name}")] > 0.3),
        ),
    ] {
        assert!(holds, "not so: {outcome}\n{printed}");
    }
}

#[test]
fn love_reaches_the_hash_that_rust_does() {
    if has("LÖVE", &["love"]) {
        let scene = Scene::built_in("volcano").unwrap();
        let mut world = scene.start(scene.builder()).unwrap();
        (0..30).for_each(|_| world.step());
        let printed = output(command("love bindings/love", root()).arg(&*PREFIX).arg("30"));
        assert_eq!(printed, format!("{:016x}\t1", world.hash()));
    }
}
