//! What a host that runs the exported shaders has to bind.

use std::sync::Arc;

use bytemuck::{bytes_of, cast_slice};
use material_pbr::Surface;
use material_pbr::mirror::{Record, energy_image};
use material_pbr::terrain::Arrays;
use matter_core::BakedDatabase;

use crate::world::palette::Palette;
use crate::{RenderError, RenderLibrary, Style};

/// Functions that give the contents of the bindings of each [`Shader`](crate::Shader). The layouts match the shaders of
/// this release.
#[derive(Debug)]
#[non_exhaustive]
pub struct ShaderData;

impl ShaderData {
    /// Returns the words of the `palette` binding, and the value for the frame's `first_life_word`.
    ///
    /// # Errors
    /// Fails if the render library is for other substances.
    pub fn palette(
        database: &Arc<BakedDatabase>,
        library: Option<&RenderLibrary>,
        style: Style,
    ) -> Result<(Vec<u32>, u32), RenderError> {
        Palette::new(database, library, style).map(|palette| (palette.words, palette.first_life_word as u32))
    }

    /// Returns the bytes of the `surfaces` binding.
    pub fn surfaces(library: &RenderLibrary) -> &[u8] {
        cast_slice(&library.surfaces)
    }

    /// Returns the bytes of the `texture_sets` binding.
    pub fn texture_sets(library: &RenderLibrary) -> &[u8] {
        cast_slice(&library.sets)
    }

    /// Returns one layer of each of `albedos`, `shapes` and `emissions`, top row first, or `None` past the last layer.
    ///
    /// A layer's height is the render library's size. A layer's width is 1.5 times that size, because the mip levels
    /// lie to the right of the map.
    pub fn layer(library: &RenderLibrary, index: usize) -> Option<[Vec<u8>; 3]> {
        let (layer, size) = (library.layers.get(index)?, library.size as usize);
        Some([0, 1, 2].map(|array| {
            // Some drivers fetch from one mip level for all four pixels of a quad, so the arrays have only one.
            let mut texels = vec![[0; 4]; size * (size + size / 2)];
            for (level, maps) in layer.levels.iter().enumerate() {
                let side = size >> level;
                let [right, down] = if level == 0 { [0, 0] } else { [size, size - 2 * side] };
                for (to, from) in texels.chunks_mut(size + size / 2).skip(down).zip(maps[array].chunks(side))
                {
                    to[right..][..side].copy_from_slice(from);
                }
            }
            texels.into_flattened()
        }))
    }

    /// Returns the bytes of the `own_material` binding. `seconds` is the time for the material's wind.
    pub fn material(surface: &Surface, seconds: f64) -> Vec<u8> {
        bytes_of(&Record::of(surface, seconds)).into()
    }

    /// Returns the bytes of a terrain's `materials` binding.
    pub fn terrain_materials(arrays: &Arrays) -> Vec<u8> {
        cast_slice(&arrays.records()).into()
    }

    /// Returns the width, height and texels of the `energy` binding.
    pub fn energy() -> ([u32; 2], Vec<[f32; 2]>) {
        energy_image()
    }
}
