//! Scenes

use matter_core::Scene;

use super::prelude::*;

/// A database, a size, and what is painted when. It never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterScene {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterScene => Scene);

/// The names of the embedded scenes, such as "volcano". All use the starter library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_scene_built_in_names(names: *mut MatterTexts) -> MatterStatus {
    create(names, || texts(Scene::built_in_names()))
}

/// One of the embedded scenes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_scene_built_in(name: *const c_char, scene: *mut MatterScene) -> MatterStatus {
    create(scene, || {
        let name = text(name, "name")?;
        Scene::built_in(name).ok_or_else(|| Failure::unknown("scene", name, Scene::built_in_names()))
    })
}

/// Reads a scene file, with the database and images that it names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_scene_load(path: *const c_char, scene: *mut MatterScene) -> MatterStatus {
    create(scene, || Ok(Scene::load(text(path, "path")?)?))
}

/// The same from memory. `file_name` names it in diagnostics, and files that it names are looked for beside that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_scene_from_toml(
    toml: *const u8,
    length: usize,
    file_name: *const c_char,
    scene: *mut MatterScene,
) -> MatterStatus {
    create(scene, || {
        let file_name = text(file_name, "file_name")?;
        Ok(Scene::from_toml(toml_text(toml, length, file_name)?, file_name)?)
    })
}

/// The database and image files that it was read from, besides its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_scene_files(scene: MatterScene, files: *mut MatterTexts) -> MatterStatus {
    create(files, || paths(scene.get()?.files()))
}

/// What looks unintended in it or in its database.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_scene_warnings(
    scene: MatterScene,
    diagnostics: *mut MatterDiagnostics,
) -> MatterStatus {
    create(diagnostics, || Ok(findings(scene.get()?.warnings())))
}

/// Builds its world, paints tick 0 and schedules every later paint. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_scene_start(
    scene: MatterScene,
    options: *const MatterSimulationOptions,
    simulation: *mut MatterSimulation,
) -> MatterStatus {
    create(simulation, || {
        let scene = scene.get()?;
        Ok(World::of(scene.start(configured(scene.builder(), options)?)?))
    })
}
