//! A render library on a device. Where it has more layers than an array may, each layer holds a square of them.

use matter_gpu::wgpu::{self, BufferUsages, TextureFormat};

use super::context::{Context, require, safe_layer_count};
use crate::{RenderError, RenderLibrary};

const CURE: &str =
    "bake it at a smaller size or with fewer different maps, or ask the adapter for higher limits";

pub struct Atlas {
    pub surfaces: wgpu::Buffer,
    pub sets: wgpu::Buffer,
    pub arrays: [wgpu::TextureView; 3],
}

impl Atlas {
    pub fn new(context: &Context, library: Option<&RenderLibrary>) -> Result<Self, RenderError> {
        let (surfaces, sets, layers, size) = match library {
            Some(library) => (&library.surfaces[..], &library.sets[..], &library.layers[..], library.size),
            None => (&[][..], &[][..], &[][..], 1),
        };
        let (count, most_pages) = (layers.len() as u32, context.device.limits().max_texture_array_layers);
        let pages = |across: u32| safe_layer_count(count.div_ceil(across * across));
        let across = (1..count).find(|&across| pages(across) <= most_pages).unwrap_or(count.max(1));
        let what = || {
            let mebibytes = library.map_or(0, RenderLibrary::texture_bytes) as f64 / f64::from(1 << 20);
            format!(
                "a render library of {count} layers of {size} x {size} ({mebibytes:.1} MiB), packed {across} x {across} \
                 to each of at most {most_pages} array layers,"
            )
        };
        require(what, "max_texture_array_layers", most_pages.into(), pages(across).into(), CURE)?;
        context.check_side(what, across * size, CURE)?;
        context.check_storage(what, size_of_val(surfaces).max(size_of_val(sets)) as u64, CURE)?;

        let levels = size.ilog2() as usize + 1;
        let arrays = [0; 3].map(|_| {
            context.image([across * size, across * size, pages(across)], levels, TextureFormat::Rgba8Unorm)
        });
        for (layer, index) in layers.iter().zip(0..) {
            for (level, maps) in layer.levels.iter().enumerate() {
                let side = size >> level;
                let place =
                    [index % across * side, index / across % across * side, index / (across * across)];
                arrays.iter().zip(maps).for_each(|(array, texels)| {
                    context.write(array, level, place, [side; 2], texels.as_flattened())
                });
            }
            // Uploads wait in memory of their own until a submission.
            if index % 64 == 63 {
                context.queue.submit([]);
            }
        }
        Ok(Self {
            surfaces: context.buffer(surfaces, BufferUsages::STORAGE),
            sets: context.buffer(sets, BufferUsages::STORAGE),
            arrays,
        })
    }
}
