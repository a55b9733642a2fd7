//! Decodes the PNG files that paints name.

use std::path::Path;

use crate::authoring::text::Entry;

/// RGBA pixels, top row first.
pub(super) struct Picture {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

#[cfg(feature = "png")]
pub(super) fn decode(path: &Path, entry: &mut Entry<'_>) -> Option<Picture> {
    const MAX_SIDE: u32 = crate::Simulation::MAX_SIDE;
    let read = || {
        let mut limits = image::Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        let mut reader = image::ImageReader::open(path)?;
        reader.set_format(image::ImageFormat::Png);
        reader.limits(limits);
        reader.decode()
    };
    match read().map(image::DynamicImage::into_rgba8) {
        Ok(pixels) => {
            Some(Picture { width: pixels.width(), height: pixels.height(), rgba: pixels.into_raw() })
        }
        Err(error) => {
            let cure = format!(
                "name a PNG file, relative to the scene file, of at most {MAX_SIDE} pixels a side and 512 MiB decoded"
            );
            let path = path.display().to_string();
            let cure = crate::authoring::text::cure_for_path(&path, &cure);
            entry.error("image", format_args!("cannot read {}: {error}", path.escape_debug()), cure);
            None
        }
    }
}

#[cfg(not(feature = "png"))]
pub(super) fn decode(path: &Path, entry: &mut Entry<'_>) -> Option<Picture> {
    let message = format!("cannot read {}, because this build decodes no images", path.display());
    entry.error("image", message, "turn on the `png` feature of matter-core");
    None
}
