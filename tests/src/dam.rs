//! A collapsing column of water, twice as high as its width a, beside the experiment.

use matter_core::{BakedDatabase, Paint, Rect, Simulation, SimulationError};

/// Time as t sqrt(2g / a), and the front over a. J. C. Martin and W. J. Moyce, Phil. Trans. R. Soc. A 244 (1952),
/// figure 3, as the PySPH project read it.
pub const MEASURED: [[f64; 2]; 8] = [
    [0.832, 1.217],
    [1.219, 1.474],
    [1.997, 2.292],
    [2.547, 2.995],
    [3.345, 4.134],
    [4.034, 4.944],
    [4.418, 5.881],
    [5.091, 6.980],
];

/// The time and the front's distance at each tick, scaled as in the experiment. The front is the farthest water.
pub fn front(width: u32, seed: u64) -> Result<Vec<[f64; 2]>, SimulationError> {
    let mut world =
        Simulation::builder(BakedDatabase::starter(), 9 * width, 2 * width).seed(seed).threads(1).build()?;
    let water = world.database().id("water").expect("the starter library has it");
    world.paint(&Paint::new(water, Rect::new(0, 0, width, 2 * width)))?;
    let (per_tick, mut curve) =
        ((2.0 * world.settings().gravity / f64::from(width)).sqrt(), Vec::<[f64; 2]>::new());
    while curve.last().is_none_or(|&[time, _]| time < MEASURED[7][0]) {
        let cells = world.cells(world.bounds())?;
        let ends =
            cells.chunks(9 * width as usize).filter_map(|row| row.iter().rposition(|cell| !cell.is_empty()));
        curve.push([
            world.tick() as f64 * per_tick,
            ends.max().map_or(0, |x| x + 1) as f64 / f64::from(width),
        ]);
        world.step();
    }
    Ok(curve)
}

/// At each measured point, as a share of the measured front.
pub fn errors(curve: &[[f64; 2]]) -> [f64; 8] {
    MEASURED.map(|[time, measured]| {
        let after = curve.partition_point(|point| point[0] < time);
        let [[t0, z0], [t1, z1]] = [curve[after - 1], curve[after]];
        (z0 + (z1 - z0) * (time - t0) / (t1 - t0)) / measured - 1.0
    })
}
