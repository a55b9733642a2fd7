//! Diagnostics

use material_pbr::Problem;
use matter_core::{Diagnostics, Severity};

use super::prelude::*;

/// The errors and warnings of a database, scene or material. It never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterDiagnostics {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterDiagnostics => Vec<Finding>);

/// The file at fault, or the name that you gave the data.
pub const MATTER_DIAGNOSTIC_FILE: u32 = 0;
/// The key at fault in a material, such as `parameters.roughness`. It may be empty.
pub const MATTER_DIAGNOSTIC_KEY: u32 = 1;
/// What is wrong.
pub const MATTER_DIAGNOSTIC_MESSAGE: u32 = 2;
/// What to do about it.
pub const MATTER_DIAGNOSTIC_CURE: u32 = 3;
/// All of it, ready to print.
pub const MATTER_DIAGNOSTIC_WHOLE: u32 = 4;

/// The numbers of one diagnostic.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterDiagnosticInfo {
    /// In bytes.
    pub struct_size: u32,
    /// A flag: 1 for an error, 0 for a warning.
    pub is_error: u32,
    /// From 1, or 0 if no one line is at fault.
    pub line: u32,
}

impl Growing for MatterDiagnosticInfo {
    const FIRST_SIZE: usize = 12;
}

/// A diagnostic of `matter-core` or a problem of `material-pbr`.
#[derive(Clone)]
pub struct Finding {
    is_error: bool,
    line: Option<u32>,
    /// By `MATTER_DIAGNOSTIC_*`.
    parts: [String; 5],
}

impl Finding {
    pub(crate) fn error(problem: &Problem) -> Self {
        let Problem { file, line, key, message, cure, .. } = problem.clone();
        Self { is_error: true, line, parts: [file, key, message, cure, problem.to_string()] }
    }

    pub(crate) fn warning(problem: &Problem) -> Self {
        Self { is_error: false, ..Self::error(problem) }
    }
}

pub(crate) fn findings(diagnostics: &Diagnostics) -> Vec<Finding> {
    let findings = diagnostics.iter().map(|found| Finding {
        is_error: found.severity() == Severity::Error,
        line: found.line(),
        parts: [found.file(), "", found.message(), found.cure(), &found.to_string()].map(String::from),
    });
    findings.collect()
}

/// Those of this thread's last failed call. There are some only after `MATTER_ERROR_CONTENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_last_diagnostics(diagnostics: *mut MatterDiagnostics) -> MatterStatus {
    create(diagnostics, || Ok(with_last_failure(|last| last.findings.clone()).unwrap_or_default()))
}

/// How many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_diagnostics_count(
    diagnostics: MatterDiagnostics,
    count: *mut usize,
) -> MatterStatus {
    query(count, || Ok(diagnostics.get()?.len()))
}

/// Describes one. The first has `index` 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_diagnostics_info(
    diagnostics: MatterDiagnostics,
    index: usize,
    info: *mut MatterDiagnosticInfo,
    struct_size: usize,
) -> MatterStatus {
    describe(info, struct_size, || {
        let &Finding { is_error, line, .. } = nth(diagnostics.get()?.iter(), index, "index")?;
        Ok(MatterDiagnosticInfo { struct_size: 0, is_error: is_error.into(), line: line.unwrap_or(0) })
    })
}

/// Copies out the text of one. `part` is a `MATTER_DIAGNOSTIC_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_diagnostics_read(
    diagnostics: MatterDiagnostics,
    index: usize,
    part: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| {
        let part = within(part, "part", MATTER_DIAGNOSTIC_FILE..=MATTER_DIAGNOSTIC_WHOLE)? as usize;
        give_text(&nth(diagnostics.get()?.iter(), index, "index")?.parts[part], buffer, capacity, length)
    })
}
