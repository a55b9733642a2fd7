//! Between points on the screen, where y runs down, and cells, where it runs up.

use eframe::egui::{Pos2, Rangef, Rect, Vec2, vec2};

/// In points a cell.
const ZOOM: Rangef = Rangef { min: 1.0 / 64.0, max: 64.0 };
const FLIP: Vec2 = vec2(1.0, -1.0);

#[derive(Clone, Copy)]
pub struct Camera {
    /// In cells.
    center: Pos2,
    pub zoom: f32,
    screen: Rect,
}

impl Camera {
    pub fn fitting(world: Vec2, screen: Rect) -> Self {
        let zoom = ZOOM.clamp(((screen.size() - Vec2::splat(16.0)) / world).min_elem());
        Self { center: (world / 2.0).to_pos2(), zoom, screen }
    }

    /// Keeps some of the world in view.
    pub fn within(self, world: Vec2, screen: Rect) -> Self {
        Self { center: self.center.clamp(Pos2::ZERO, world.to_pos2()), screen, ..self }
    }

    pub fn to_screen(self, place: Pos2) -> Pos2 {
        self.screen.center() + (place - self.center) * FLIP * self.zoom
    }

    pub fn to_world(self, point: Pos2) -> Pos2 {
        self.center + (point - self.screen.center()) * FLIP / self.zoom
    }

    pub fn cell_at(self, point: Pos2) -> [i32; 2] {
        let place = self.to_world(point).floor();
        [place.x as i32, place.y as i32]
    }

    pub fn middle_of(self, [x, y]: [i32; 2]) -> Pos2 {
        self.to_screen(Pos2::new(x as f32 + 0.5, y as f32 + 0.5))
    }

    pub fn pan(&mut self, points: Vec2) {
        self.center -= points * FLIP / self.zoom;
    }

    /// The cell at `point` stays there.
    pub fn zoom_at(&mut self, point: Pos2, factor: f32) {
        let place = self.to_world(point);
        self.zoom = ZOOM.clamp(self.zoom * factor);
        self.center += place - self.to_world(point);
    }
}
