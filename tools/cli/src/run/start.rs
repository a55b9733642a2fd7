//! Opens what `matter run` starts from: a scene, a saved world or a snapshot.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use matter_core::editing::read_saved;
use matter_core::{
    BakedDatabase, Diagnostics, FileKind, LoadLimits, SaveError, SavedWorld, Scene, Simulation, Snapshot,
};
use serde_json::Value;

use super::backend::Stepper;
use crate::args::{StartArgs, built_in_scenes};
use crate::inspect::kind_of;
use crate::picture::has_extension;
use crate::report::{print_warning, print_warnings};

type Build = Box<dyn Fn(&Stepper) -> Result<Simulation>>;

pub struct Start {
    pub build: Build,
    /// The files that it was read from, other than a saved world.
    pub files: Vec<PathBuf>,
    pub is_saved_world: bool,
    pub warnings: Vec<Value>,
}

pub fn open(args: &StartArgs) -> Result<Start> {
    let path = &args.scene;
    let named_as_world = has_extension(path, "matterworld");
    match kind_of(path).unwrap_or_default() {
        Some(FileKind::Replay) => bail!("{} is a replay; run it with `matter replay`", path.display()),
        Some(FileKind::World | FileKind::Snapshot | FileKind::Stamp) => return open_saved(args),
        None if named_as_world => return open_saved(args),
        _ => {}
    }
    let scene = open_scene(path)?;
    ensure!(
        args.database.is_none() && args.replace.is_empty(),
        "--database and --replace are for saved worlds, and {} is a scene; set `database` in the scene instead",
        path.display()
    );
    let warnings = print_warnings(scene.warnings());
    let files = scene.files().chain([path.as_path()]).map(Path::to_path_buf).collect();
    let build: Build = Box::new(move |stepper| Ok(scene.start(stepper.configure(scene.builder()))?));
    Ok(Start { build, files, is_saved_world: false, warnings })
}

fn open_scene(path: &Path) -> Result<Scene> {
    match path.to_str().filter(|_| !path.is_file()).and_then(Scene::built_in) {
        Some(scene) => Ok(scene),
        None if path.exists() => Ok(Scene::load(path)?),
        None => bail!(
            "there is no scene file {}; name one, or a built-in scene: {}",
            path.display(),
            built_in_scenes()
        ),
    }
}

fn open_saved(args: &StartArgs) -> Result<Start> {
    let bytes = read_saved(&args.scene)?;
    match FileKind::of(&bytes) {
        Some(FileKind::Snapshot) => open_snapshot(args, &bytes),
        _ => open_world(args, &bytes),
    }
}

fn open_database(args: &StartArgs) -> Result<(BakedDatabase, Vec<Value>)> {
    let (database, warnings) = match &args.database {
        Some(path) => crate::database::open(path)?,
        None => (BakedDatabase::starter(), Diagnostics::default()),
    };
    Ok((database, print_warnings(&warnings)))
}

fn database_name(args: &StartArgs) -> String {
    args.database.as_ref().map_or("the starter library".into(), |path| path.display().to_string())
}

fn open_snapshot(args: &StartArgs, bytes: &[u8]) -> Result<Start> {
    let name = args.scene.display().to_string();
    ensure!(args.replace.is_empty(), "{name} is a snapshot, which carries on exactly; leave out --replace");
    let (database, warnings) = open_database(args)?;
    // It is among the files in use, since a saved world in its place would lose the exact state.
    let files = database.files().chain([args.scene.as_path()]).map(Path::to_path_buf).collect();
    let snapshot =
        Snapshot::from_bytes(bytes, database, LoadLimits::default()).map_err(|error| match error {
            SaveError::OtherDatabase { theirs, own, .. } => anyhow!(
                "{name} is a snapshot under a database of fingerprint {theirs:016x}, and {} has {own:016x}; \
             name its database with --database FILE",
                database_name(args)
            ),
            other => anyhow::Error::from(other).context(name),
        })?;
    let build: Build = Box::new(move |stepper| Ok(stepper.configure(snapshot.builder()).build()?));
    Ok(Start { build, files, is_saved_world: false, warnings })
}

fn open_world(args: &StartArgs, bytes: &[u8]) -> Result<Start> {
    let name = args.scene.display().to_string();
    let mut saved = SavedWorld::from_bytes(bytes, LoadLimits::default()).context(name.clone())?;
    let (database, mut warnings) = open_database(args)?;
    for (old, new) in &args.replace {
        ensure!(
            database.id(new).is_some(),
            "--replace names {new:?}, which the database lacks; `matter list` shows what it has"
        );
        if !saved.cells().counts().any(|(name, _)| name == old) {
            let message = format!("--replace names {old:?}, which the world does not hold");
            warnings.push(print_warning(&name, &message, "`matter inspect` shows what it holds"));
        }
        saved = saved.replace(old, new);
    }
    let missing: Vec<_> =
        saved.cells().counts().map(|(name, _)| name).filter(|name| database.id(name).is_none()).collect();
    ensure!(
        missing.is_empty(),
        "{name} holds {missing:?}, which {} lacks; name its database with --database FILE, \
         or give --replace OLD=NEW for each",
        database_name(args)
    );
    if args.database.is_none() && saved.fingerprint() != database.fingerprint() {
        let message = "it was saved under another database, and runs under the starter library";
        warnings.push(print_warning(&name, message, "if that is not meant, give --database FILE"));
    }
    let files = database.files().map(Path::to_path_buf).collect();
    let builder = saved.builder(database);
    let build: Build = Box::new(move |stepper| Ok(stepper.configure(builder.clone()).build()?));
    Ok(Start { build, files, is_saved_world: true, warnings })
}
