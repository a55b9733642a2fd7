//! The WGSL of worlds and materials, and its translations.

macro_rules! wgsl {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../shaders/", $file, ".wgsl")), "\n"),+) };
}

/// The backdrop and the tone mapping of previews.
#[cfg(feature = "gpu")]
pub(crate) const DEVELOP: &str = wgsl!("common", "material/stage", "material/develop");

/// A shader that a host can take over. Its bindings are described in its WGSL and in the manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shader {
    /// The passes that draw cells.
    World,
    /// One material on an instanced mesh.
    Mesh,
    /// A terrain's materials, blended from its five arrays.
    Terrain,
}

impl Shader {
    /// Every one.
    pub const ALL: &[Self] = &[Self::World, Self::Mesh, Self::Terrain];

    /// `world`, `mesh` or `terrain`.
    pub fn name(self) -> &'static str {
        ["world", "mesh", "terrain"][self as usize]
    }

    /// One module with all of its entry points.
    pub fn wgsl(self) -> &'static str {
        macro_rules! material {
            ($own:literal) => {
                wgsl!(
                    "common",
                    "material/stage",
                    "material/evaluate",
                    "material/brdf",
                    "material/geometry",
                    $own
                )
            };
        }
        match self {
            Self::World => wgsl!(
                "common",
                "world/bindings",
                "world/plain",
                "world/maps",
                "world/survey",
                "world/fields",
                "world/shade",
                "world/pixels"
            ),
            Self::Mesh => material!("material/mesh"),
            Self::Terrain => material!("material/terrain"),
        }
    }
}
