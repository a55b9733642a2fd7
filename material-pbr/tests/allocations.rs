//! Evaluation allocates nothing.

use material_pbr::glam::{Vec2, Vec3};
use material_pbr::terrain::{self, Cell, Device, Quality, Sample, Terrain};
use material_pbr::{AssetId, Light, Loader, ShadingInputs, SurfacePoint};

#[global_allocator]
static HEAP: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

fn main() {
    let bundle = terrain::alpine(32).unwrap();
    let palette = AssetId::new("asset://alpine/palette").unwrap();
    let terrain = Terrain::load_id(&palette, &[], &mut Loader::new(bundle.catalog())).unwrap();
    let arrays = terrain.arrays(&Device::default(), &Quality::default()).unwrap();
    let (points, mut inputs) = ([SurfacePoint::default(); 64], [ShadingInputs::default(); 64]);
    let cell = Cell::new([0, 2, 4, 7].map(|material| Sample::new(material, Vec3::ONE)), Vec2::splat(0.4));

    let before = HEAP.total_allocated();
    terrain.materials().for_each(|(_, surface)| surface.evaluate_all(&points, &mut inputs).unwrap());
    inputs[0] = arrays.evaluate(&cell, &points[0], 1.0);
    let light: Vec3 =
        inputs.iter().map(|at| at.shade(Vec3::Z, &[Light::new(Vec3::ONE, Vec3::ONE)], Vec3::ONE)).sum();
    assert_eq!(HEAP.total_allocated(), before);
    assert!(light.min_element() > 0.0);
}
