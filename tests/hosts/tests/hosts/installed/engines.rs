//! The SDL2 sandbox, and LÖVE.

use matter_core::Scene;

use super::*;

#[test]
fn a_scripted_user_paints_in_the_sandbox() {
    if !has("the SDL2 sandbox", &["c++", "sdl2-config"]) {
        return;
    }
    let mut run = command("./sandbox --script", &build_with_cmake("bindings/sdl2"));
    let printed =
        output(run.arg(root().join("tests/hosts/programs/sandbox.txt")).env("SDL_VIDEODRIVER", "dummy"));
    let counts: Vec<u64> =
        printed.lines().map(|line| line.split_once(' ').unwrap().1.parse().unwrap()).collect();
    let [rock, water, undone, steam, loaded] = counts[..] else { panic!("{printed}") };
    assert!(rock > 1000 && water > 100 && undone == 0 && steam > 0 && loaded == water, "{printed}");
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
