//! Pictures of Matter worlds, in the colours that their substances were authored with.
//!
//! ```
//! use matter_core::Scene;
//! use matter_render::{CellView, RenderOptions, render};
//!
//! let scene = Scene::built_in("hourglass").unwrap();
//! let simulation = scene.start(scene.builder())?;
//! let bounds = simulation.bounds();
//! let cells = simulation.region(bounds)?;
//!
//! let view = CellView::new(&cells, bounds.width, bounds.height)?;
//! let mut rgba = vec![0; view.rgba_len()];
//! render(view, scene.database(), RenderOptions::default(), &mut rgba)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod authored_color;
mod error;
mod picture;
mod view;

pub use error::RenderError;
pub use picture::{RenderOptions, render};
pub use view::CellView;
