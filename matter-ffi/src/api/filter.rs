//! Filters

use matter_core::{Filter, Phase, SubstanceId};

use super::prelude::*;

/// A filter, which selects the cells that a query or an edit applies to. A filter never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterFilter {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterFilter => Filter);

/// The conditions of a filter. The defaults select every occupied cell.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterFilterOptions {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The phases that the filter selects, each as the bit `1 << MATTER_PHASE_*`. `MATTER_PHASE_NONE` selects the empty
    /// cells.
    pub phases: u32,
    /// Layer bits that narrow the filter to the substances whose `displacement_mask` has one of these bits. 0 does not
    /// narrow the filter.
    pub layers: u32,
    /// A flag: whether the filter keeps only the substances that have `terrain_collision`.
    pub terrain: u32,
    /// A flag: whether the filter keeps only solids, and powder and liquid that is supported.
    pub at_rest: u32,
}

impl Growing for MatterFilterOptions {
    const FIRST_SIZE: usize = 20;
}

/// Fills a `MatterFilterOptions` with the default values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_filter_options_defaults(
    options: *mut MatterFilterOptions,
    struct_size: usize,
) -> MatterStatus {
    describe(options, struct_size, || Ok(Growing::defaults()))
}

/// Creates a filter. The filter selects the cells that match any of the given phases, substances or tags, and the other
/// options then narrow the selection. A list with a count of 0 selects nothing. The filter starts from every occupied
/// cell only if no phase is given and both lists are NULL.
///
/// `options` may be NULL. If the filter names an unknown substance ID or tag, the call that uses the filter gives
/// `MATTER_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_filter_create(
    options: *const MatterFilterOptions,
    substances: *const u16,
    substance_count: usize,
    tags: *const *const c_char,
    tag_count: usize,
    filter: *mut MatterFilter,
) -> MatterStatus {
    const PHASES: [(u32, Option<Phase>); 5] = [
        (MATTER_PHASE_NONE, None),
        (MATTER_PHASE_SOLID, Some(Phase::Solid)),
        (MATTER_PHASE_POWDER, Some(Phase::Powder)),
        (MATTER_PHASE_LIQUID, Some(Phase::Liquid)),
        (MATTER_PHASE_GAS, Some(Phase::Gas)),
    ];
    create(filter, || {
        let (given, mut filter) = (options_or_defaults(options, "options")?, Filter::new());
        let phases = within(given.phases, "phases", 0..=(1 << PHASES.len()) - 1)?;
        for (_, phase) in PHASES.into_iter().filter(|(bit, _)| phases >> bit & 1 != 0) {
            filter = if let Some(phase) = phase {
                filter.phase(phase)
            } else {
                filter.substance(SubstanceId::EMPTY)
            };
        }
        if !substances.is_null() || !tags.is_null() || substance_count > 0 {
            let ids = elements(substances, substance_count, "substances")?;
            filter = filter.substances(ids.iter().copied().map(SubstanceId));
        }
        for &tag in elements(tags, tag_count, "tags")? {
            filter = filter.tag(text(tag, "a tag")?);
        }
        filter = if given.layers == 0 { filter } else { filter.layers(given.layers) };
        filter = if flag(given.terrain, "terrain")? { filter.terrain() } else { filter };
        Ok(if flag(given.at_rest, "at_rest")? { filter.at_rest() } else { filter })
    })
}

/// Creates a filter that selects what a character can stand on: terrain that is at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_filter_ground(filter: *mut MatterFilter) -> MatterStatus {
    create(filter, || Ok(Filter::ground()))
}
