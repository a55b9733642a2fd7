//! Drawing worlds

use std::sync::{Arc, Mutex};

use matter_render::{Edges, Renderer, View, WorldLight};

use super::prelude::*;

/// Draws worlds on the CPU into your pixels: four bytes each, of sRGB and alpha. It takes one call at a time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterRenderer {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterRenderer => Mutex<Painter>);

/// A picture of a world.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterView {
    /// In bytes.
    pub struct_size: u32,
    /// In pixels, from 1 to 16384. You have to set it.
    pub width: u32,
    /// In pixels, from 1 to 16384. You have to set it.
    pub height: u32,
    /// The bytes from one row of your buffer to the next, or the default, 0, for no gap.
    pub stride: u32,
    /// The part of the world that fills the picture, in cells from its bottom-left corner. It may reach beyond the
    /// world. With all four at 0, the default, it is the whole world.
    pub region_x: f64,
    /// As `region_x`.
    pub region_y: f64,
    /// As `region_x`.
    pub region_width: f64,
    /// As `region_x`.
    pub region_height: f64,
    /// A `MATTER_STYLE_*`; shaded by default.
    pub style: u32,
    /// A flag: whether shaded cells meet as rectangles, and not along smooth outlines.
    pub crisp: u32,
    /// A flag: whether the lowest row comes first, as OpenGL and Unity textures have it.
    pub flip: u32,
    /// A flag: whether colours are multiplied by their alpha.
    pub premultiplied: u32,
    /// What shows in empty cells and through translucent ones; transparent by default.
    pub background: MatterColor,
    /// Multiplies all that does not glow; white by default.
    pub light_color: MatterColor,
    /// Towards the light, with y up and z towards the viewer. Its length does not matter.
    pub light_direction: MatterVec3,
    /// The share of the light that comes from all round, from 0 to 1.
    pub ambient: f32,
    /// How strongly what glows lights its surroundings, from 0 to 8.
    pub glow: f32,
    /// Leave it 0.
    pub reserved: u32,
}

impl Growing for MatterView {
    const FIRST_SIZE: usize = 96;

    fn defaults() -> Self {
        let WorldLight { direction, color, ambient, glow, .. } = WorldLight::default();
        Self {
            light_color: color.into(),
            light_direction: bytemuck::cast(direction),
            ambient,
            glow,
            ..Self::zeroed()
        }
    }
}

unsafe fn view_from(given: *const MatterView) -> Outcome<View> {
    let (given, mut light) = (options(given, "view")?, WorldLight::default());
    within(given.reserved, "reserved", 0..=0)?;
    (light.direction, light.color) = (bytemuck::cast(given.light_direction), given.light_color.into());
    (light.ambient, light.glow) = (given.ambient, given.glow);
    let mut view = View::new(given.width, given.height)
        .style(style_from(given.style)?)
        .edges(if flag(given.crisp, "crisp")? { Edges::Crisp } else { Edges::Smooth })
        .flip(flag(given.flip, "flip")?)
        .premultiplied(flag(given.premultiplied, "premultiplied")?)
        .background(given.background.into())
        .light(light);
    if given.stride > 0 {
        view = view.stride(given.stride as usize);
    }
    let region @ [x, y, width, height] =
        [given.region_x, given.region_y, given.region_width, given.region_height];
    Ok(if region == [0.0; 4] { view } else { view.region(x, y, width, height) })
}

/// What a `MatterRenderer` names.
pub struct Painter {
    renderer: Renderer,
    threads: Option<usize>,
    written: Vec<MatterRect>,
}

impl Painter {
    fn new(mut renderer: Renderer, threads: Option<usize>) -> Self {
        if let Some(threads) = threads {
            renderer = renderer.threads(threads);
        }
        Self { renderer, threads, written: Vec::new() }
    }
}

/// Fills the struct with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_view_defaults(view: *mut MatterView, struct_size: usize) -> MatterStatus {
    describe(view, struct_size, || Ok(Growing::defaults()))
}

/// One that draws authored colours until it has a library. A call uses up to `threads` threads, at most 256, or with 0
/// one a core. None outlives the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_renderer_create(threads: u32, renderer: *mut MatterRenderer) -> MatterStatus {
    create(renderer, || Ok(Painter::new(Renderer::default(), threads_from(threads)?).into()))
}

/// Shades with this library from now on. Drawing a world of other substances then gives `MATTER_ERROR_MISMATCH`.
#[unsafe(no_mangle)]
pub extern "C" fn matter_renderer_set_library(
    renderer: MatterRenderer,
    library: MatterRenderLibrary,
) -> MatterStatus {
    guard(|| {
        exclusive(renderer, |painter| {
            *painter = Painter::new(Renderer::new(Arc::clone(&*library.get()?)), painter.threads);
            Ok(())
        })
    })
}

/// Draws the whole picture. The capacity is in bytes. A world on a GPU is read back, which waits for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_renderer_draw(
    renderer: MatterRenderer,
    simulation: MatterSimulation,
    view: *const MatterView,
    pixels: *mut u8,
    capacity: usize,
) -> MatterStatus {
    guard(|| {
        let (view, pixels) = (view_from(view)?, elements_mut(pixels, capacity, capacity, "pixels")?);
        exclusive(renderer, |painter| {
            running(simulation, |world| Ok(painter.renderer.draw(world, &view, pixels)?))
        })
    })
}

/// Draws only what has changed, into the pixels that the renderer's last call left, and says how many rectangles it
/// wrote: 0 if the picture is the same. Another world, database or view than last time is drawn whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_renderer_update(
    renderer: MatterRenderer,
    simulation: MatterSimulation,
    view: *const MatterView,
    pixels: *mut u8,
    capacity: usize,
    rect_count: *mut usize,
) -> MatterStatus {
    query(rect_count, || {
        let (view, pixels) = (view_from(view)?, elements_mut(pixels, capacity, capacity, "pixels")?);
        exclusive(renderer, |Painter { renderer, written, .. }| {
            running(simulation, |world| {
                let rects = renderer.update(world, &view, pixels)?;
                written.clear();
                written.extend(rects.iter().map(|&rect| MatterRect::from(rect)));
                Ok(written.len())
            })
        })
    })
}

/// The rectangles of pixels that its last update wrote, with rows counted as they lie in your buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_renderer_updated_rects(
    renderer: MatterRenderer,
    rects: *mut MatterRect,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| exclusive(renderer, |painter| give(&painter.written, rects, capacity, count)))
}
