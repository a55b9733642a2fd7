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

/// The phases whose bits are set. `None` stands for the empty cells.
fn phases_of(bits: u32, name: &str) -> Outcome<impl Iterator<Item = Option<Phase>>> {
    const PHASES: [(u32, Option<Phase>); 5] = [
        (MATTER_PHASE_NONE, None),
        (MATTER_PHASE_SOLID, Some(Phase::Solid)),
        (MATTER_PHASE_POWDER, Some(Phase::Powder)),
        (MATTER_PHASE_LIQUID, Some(Phase::Liquid)),
        (MATTER_PHASE_GAS, Some(Phase::Gas)),
    ];
    let bits = within(bits, name, 0..=(1 << PHASES.len()) - 1)?;
    Ok(PHASES.into_iter().filter(move |(bit, _)| bits >> bit & 1 != 0).map(|(_, phase)| phase))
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
    create(filter, || {
        let (given, mut filter) = (options_or_defaults(options, "options")?, Filter::new());
        for phase in phases_of(given.phases, "phases")? {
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

/// The filter keeps cells whether they are on fire or not.
pub const MATTER_BURNING_ANY: u32 = 0;
/// The filter keeps only the cells that are on fire. A flame is a substance, and is not on fire itself.
pub const MATTER_BURNING_YES: u32 = 1;
/// The filter keeps only the cells that are not on fire.
pub const MATTER_BURNING_NO: u32 = 2;

/// The conditions that narrow a filter. The defaults leave the filter as it is. An empty cell has a temperature and a
/// hardness of 0.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterNarrowing {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The phases that the filter leaves out, each as the bit `1 << MATTER_PHASE_*`.
    pub excluded_phases: u32,
    /// The least temperature of a selected cell, in degrees Celsius, from 0 to 255. The default is 0.
    pub min_temperature: i32,
    /// The greatest temperature of a selected cell, in degrees Celsius, up to 255. The default is 255.
    pub max_temperature: i32,
    /// The least `hardness` of a selected substance, from 0 to 255. The default is 0.
    pub min_hardness: i32,
    /// The greatest `hardness` of a selected substance, up to 255. The default is 255.
    pub max_hardness: i32,
    /// Whether a selected cell is on fire, as a `MATTER_BURNING_*`. The default is `MATTER_BURNING_ANY`.
    pub burning: u32,
}

impl Growing for MatterNarrowing {
    const FIRST_SIZE: usize = 28;

    fn defaults() -> Self {
        Self { max_temperature: 255, max_hardness: 255, ..Self::zeroed() }
    }
}

/// Fills a `MatterNarrowing` with the default values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_narrowing_defaults(
    narrowing: *mut MatterNarrowing,
    struct_size: usize,
) -> MatterStatus {
    describe(narrowing, struct_size, || Ok(Growing::defaults()))
}

/// Creates a filter that selects those cells of `wider` which meet the conditions of `narrowing`, and have none of the
/// excluded substances and tags. A range or a `burning` that is not at its default replaces the one that `wider` has.
/// `narrowing` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_filter_narrow(
    wider: MatterFilter,
    narrowing: *const MatterNarrowing,
    excluded_substances: *const u16,
    substance_count: usize,
    excluded_tags: *const *const c_char,
    tag_count: usize,
    filter: *mut MatterFilter,
) -> MatterStatus {
    let range = |[least, greatest]: [i32; 2], names: [&str; 2]| -> Outcome<_> {
        let range = [within(least, names[0], 0..=255)? as u8, within(greatest, names[1], least..=255)? as u8];
        Ok((range != [0, 255]).then_some(range))
    };
    create(filter, || {
        let (given, mut filter) =
            (options_or_defaults(narrowing, "narrowing")?, Filter::clone(&*wider.get()?));
        for phase in phases_of(given.excluded_phases, "excluded_phases")? {
            filter =
                filter.except_phases(phase).except_substances(phase.is_none().then_some(SubstanceId::EMPTY));
        }
        let ids = elements(excluded_substances, substance_count, "excluded_substances")?;
        filter = filter.except_substances(ids.iter().copied().map(SubstanceId));
        for &tag in elements(excluded_tags, tag_count, "excluded_tags")? {
            filter = filter.except_tags([text(tag, "a tag")?]);
        }
        let temperatures = [given.min_temperature, given.max_temperature];
        if let Some([least, greatest]) = range(temperatures, ["min_temperature", "max_temperature"])? {
            filter = filter.temperature(least.into()..=greatest.into());
        }
        if let Some([least, greatest]) =
            range([given.min_hardness, given.max_hardness], ["min_hardness", "max_hardness"])?
        {
            filter = filter.hardness(least..=greatest);
        }
        let choices =
            [(MATTER_BURNING_ANY, None), (MATTER_BURNING_YES, Some(true)), (MATTER_BURNING_NO, Some(false))];
        Ok(choice(given.burning, "burning", "MATTER_BURNING", &choices)?
            .into_iter()
            .fold(filter, Filter::burning))
    })
}
