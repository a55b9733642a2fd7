//! A game for GGRS in which two players paint. This file is all the glue that rollback needs.

use std::error::Error;
use std::net::SocketAddr;

use ggrs::{GgrsRequest, PredictRepeatLast};
use matter_core::{BakedDatabase, Paint, Rect, Shape, Simulation, Snapshot, SubstanceId};
use serde::{Deserialize, Serialize};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

const SIDE: u32 = 256;

/// What a player does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Brush {
    substance: SubstanceId,
    center: [u8; 2],
    /// 0 while the button is up.
    radius: u8,
}

#[derive(Debug)]
pub struct Config;

impl ggrs::Config for Config {
    type Input = Brush;
    type InputPredictor = PredictRepeatLast;
    type State = Snapshot;
    type Address = SocketAddr;
}

pub struct Game {
    pub world: Simulation,
    pub rollbacks: u32,
}

impl Game {
    pub fn new() -> Outcome<Self> {
        let mut world = Simulation::builder(BakedDatabase::starter(), SIDE, SIDE).threads(1).build()?;
        let wood = world.database().id("wood").ok_or("no wood")?;
        world.paint(&Paint::new(wood, Rect::new(40, 60, SIDE - 80, 12)))?;
        Ok(Self { world, rollbacks: 0 })
    }

    pub fn serve(&mut self, request: GgrsRequest<Config>) -> Outcome<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let snapshot = self.world.snapshot();
                let hash = snapshot.hash();
                cell.save(frame, Some(snapshot), Some(hash.into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.world.restore(&cell.load().ok_or("GGRS has no such state")?)?;
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                for (brush, _) in inputs.into_iter().filter(|(brush, _)| brush.radius > 0) {
                    let circle =
                        Shape::Circle { center: brush.center.map(i32::from), radius: brush.radius.into() };
                    self.world.paint(&Paint::new(brush.substance, circle).coverage(0.5))?;
                }
                self.world.step();
            }
        }
        Ok(())
    }

    /// Stands in for a hand on a mouse, which changes its mind every 9 ticks.
    pub fn bot(&self, player: usize, frame: i32) -> Brush {
        const NAMES: [&str; 8] = ["sand", "water", "oil", "fire", "lava", "snow", "acid", "empty"];
        let [name, x, y, radius] =
            (frame as u32 / 9 * 2 + player as u32 + 1).wrapping_mul(0x9e37_79b9).to_be_bytes();
        let substance = self.world.database().id(NAMES[usize::from(name) % NAMES.len()]).unwrap_or_default();
        Brush { substance, center: [x, y], radius: radius % 5 }
    }
}

/// GGRS rolls back 7 ticks in every tick, and fails if a hash then differs.
#[test]
fn the_sync_test_of_ggrs_passes() -> Outcome<()> {
    let mut session =
        ggrs::SessionBuilder::<Config>::new().with_check_distance(7).start_synctest_session()?;
    let mut game = Game::new()?;
    for frame in 0..600 {
        for player in 0..2 {
            session.add_local_input(player, game.bot(player, frame))?;
        }
        session.advance_frame()?.into_iter().try_for_each(|request| game.serve(request))?;
    }
    assert!(game.world.tick() == 600 && game.rollbacks > 590);
    Ok(())
}
