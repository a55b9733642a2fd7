//! Databases as authored

use std::sync::RwLock;

use matter_core::{Database, ThermalSource};

use super::prelude::*;

/// Substances and reactions before the bake. Many threads may read it while none changes it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterDatabase {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterDatabase => RwLock<Database>);

/// TOML in memory, which has to be UTF-8 as in a file.
pub(crate) unsafe fn toml_text<'a>(toml: *const u8, length: usize, file_name: &str) -> Outcome<&'a str> {
    let bytes = elements(toml, length, "toml")?;
    str::from_utf8(bytes).map_err(|error| {
        let cure = "save it as UTF-8, which TOML requires";
        let mut problem = material_pbr::Problem::new(file_name, "", "the file is not UTF-8 text", cure);
        problem.line = Some(bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count() as u32);
        problem.into()
    })
}

/// The embedded starter library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_database_starter(database: *mut MatterDatabase) -> MatterStatus {
    create(database, || Ok(Database::starter().into()))
}

/// Reads a TOML file of up to 32 MiB, with those that it includes. It fails on bad syntax, keys or types; other faults
/// wait for the check or the bake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_database_load(
    path: *const c_char,
    database: *mut MatterDatabase,
) -> MatterStatus {
    create(database, || Ok(Database::load(text(path, "path")?)?.into()))
}

/// The same from memory. `file_name` names it in diagnostics, and files that it names are looked for beside that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_database_from_toml(
    toml: *const u8,
    length: usize,
    file_name: *const c_char,
    database: *mut MatterDatabase,
) -> MatterStatus {
    create(database, || {
        let file_name = text(file_name, "file_name")?;
        Ok(Database::from_toml(toml_text(toml, length, file_name)?, file_name)?.into())
    })
}

/// The files that it was read from, for you to watch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_database_files(
    database: MatterDatabase,
    files: *mut MatterTexts,
) -> MatterStatus {
    create(files, || reading(database, |database| paths(database.files())))
}

/// Every error and warning in its simulation data. Finding some is no failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_database_check(
    database: MatterDatabase,
    diagnostics: *mut MatterDiagnostics,
) -> MatterStatus {
    create(diagnostics, || reading(database, |database| Ok(findings(&database.check()))))
}

/// Makes a substance drive its own cells, and their four neighbours, towards `target` degrees Celsius. The strengths
/// are from 0 to 65535 degrees a simulated second. Then bake again, and pass that to `matter_simulation_reload`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_database_set_temperature_control(
    database: MatterDatabase,
    substance_name: *const c_char,
    target: i16,
    self_strength: f64,
    surrounding_strength: f64,
) -> MatterStatus {
    guard(|| {
        let (name, target) = (text(substance_name, "substance_name")?, within(target, "target", 0..=255)?);
        let own = within(self_strength, "self_strength", ThermalSource::STRENGTH)?;
        let surrounding = within(surrounding_strength, "surrounding_strength", ThermalSource::STRENGTH)?;
        writing(database, |database| {
            let substance = database.substance_mut(name).ok_or_else(|| {
                let message = format!("there is no substance {name:?}; use a name that the database defines");
                Failure::new(MATTER_ERROR_NOT_FOUND, message)
            })?;
            substance.update(|substance| substance.temperature_control(target, own, surrounding));
            Ok(())
        })
    })
}
