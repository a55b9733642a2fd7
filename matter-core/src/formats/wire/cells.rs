//! A rectangle of cells, and the substances that its IDs stand for.

use serde::{Deserialize, Serialize};

use crate::baked;
use crate::baked::wire::Countdown;
use crate::base::sections::Tag;
use crate::base::wire::{Wire, wire_type};
use crate::frozen::stamp;
use crate::rules::nature;

pub(crate) const CELLS: Tag = *b"CELL";
/// The size of the file's world or stamp, and that of the largest stamp in its commands. With these a reader can refuse
/// a file before it decodes anything.
pub(crate) const EXTENT: Tag = *b"XTNT";

wire_type! { enum Phase for baked::Phase { Solid, Powder, Liquid, Gas } }

wire_type! {
    struct Nature for nature::Nature { phase: Option<Phase>, lifetime: Countdown, burn_time: Countdown }
}

wire_type! { struct Named for stamp::Named { id: u16, name: String, nature: Nature } }

#[derive(Serialize, Deserialize)]
pub(crate) enum TemperatureEncoding {
    /// One byte of whole degrees Celsius.
    WholeCelsius,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Sheet {
    pub size: [u32; 2],
    temperatures: TemperatureEncoding,
    substances: Vec<Named>,
    chunks: Vec<(u32, Vec<u8>)>,
}

impl Wire<stamp::Sheet> for Sheet {
    fn of(stamp::Sheet { size, substances, chunks }: &stamp::Sheet) -> Self {
        let temperatures = TemperatureEncoding::WholeCelsius;
        Self { size: size.0, temperatures, substances: Wire::of(substances), chunks: chunks.clone() }
    }

    fn read(self) -> stamp::Sheet {
        stamp::Sheet { size: self.size.read(), substances: self.substances.read(), chunks: self.chunks }
    }
}
