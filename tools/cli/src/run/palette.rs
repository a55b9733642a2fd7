//! Fits the colours of one GIF frame into 255, by halving the widest group of them again and again.
//!
//! A frame changes few distinct colours, so grouping those is far quicker than training on pixels.

use std::collections::{BTreeSet, BinaryHeap};

const MAX_COLORS: usize = 255;

pub struct Palette {
    /// Three bytes an entry, starting with the transparent one.
    pub rgb: Vec<u8>,
    /// Each distinct colour with its entry, sorted.
    indices: Vec<(u32, u8)>,
}

impl Palette {
    pub const TRANSPARENT: u8 = 0;

    pub fn new(pixels: impl Iterator<Item = [u8; 4]>) -> Self {
        let (mut distinct, mut last) = (BTreeSet::new(), None);
        // `collect` would first list every pixel.
        distinct.extend(pixels.map(u32::from_ne_bytes).filter(|&color| last.replace(color) != Some(color)));
        let colors = Vec::from_iter(distinct);

        let mut groups: BinaryHeap<_> =
            (!colors.is_empty()).then(|| Group::new(colors)).into_iter().collect();
        while groups.len() < MAX_COLORS && groups.peek().is_some_and(|widest| widest.extent > 0) {
            let halves = groups.pop().into_iter().flat_map(Group::split);
            groups.extend(halves);
        }

        let mut palette = Self { rgb: vec![0; 3], indices: Vec::new() };
        for (group, index) in groups.into_iter().zip(1..=u8::MAX) {
            palette.rgb.extend(group.middle);
            palette.indices.extend(group.colors.into_iter().map(|color| (color, index)));
        }
        palette.indices.sort_unstable();
        palette
    }

    pub fn color(&self, index: u8) -> [u8; 4] {
        let [red, green, blue] = self.rgb.as_chunks().0[usize::from(index)];
        [red, green, blue, 255]
    }

    /// `pixel` must be one of those that made the palette.
    pub fn index_of(&self, pixel: [u8; 4]) -> u8 {
        self.indices[self.indices.partition_point(|&(color, _)| color < u32::from_ne_bytes(pixel))].1
    }
}

/// Colours that share an entry. Groups order by how far apart their colours lie.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    extent: u8,
    widest_channel: usize,
    middle: [u8; 3],
    colors: Vec<u32>,
}

impl Group {
    fn new(colors: Vec<u32>) -> Self {
        let ranges = [0, 1, 2].map(|channel| {
            let values = colors.iter().map(|color| color.to_ne_bytes()[channel]);
            values.fold((u8::MAX, 0), |(low, high), value| (low.min(value), high.max(value)))
        });
        let extents = ranges.map(|(low, high)| high - low);
        let widest_channel = (0..3).max_by_key(|&channel| extents[channel]).unwrap_or(0);
        let middle = ranges.map(|(low, high)| low.midpoint(high));
        Self { extent: extents[widest_channel], widest_channel, middle, colors }
    }

    fn split(self) -> [Self; 2] {
        let is_low =
            |color: &u32| color.to_ne_bytes()[self.widest_channel] <= self.middle[self.widest_channel];
        let (low, high) = self.colors.iter().copied().partition(is_low);
        [Self::new(low), Self::new(high)]
    }
}
