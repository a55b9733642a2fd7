//! Fits the colours of one GIF frame into 255, by splitting the widest group of them again and again.
//!
//! A frame changes few distinct colours, so grouping those is far quicker than training on pixels.

use std::collections::BinaryHeap;

use anyhow::Result;

use crate::picture::plane;

const MAX_COLORS: usize = 255;
/// One entry stands for this many levels of a channel with an error that is hard to see.
const LEVELS_AN_ENTRY: u32 = 17;

/// One serves every frame: [`add`](Self::add) the frame's pixels, [`fit`](Self::fit), [`enter`](Self::enter)
/// them, and then take the [`colors`](Self::colors).
pub struct Palette {
    /// For each of the 2²⁴ colours: its entry once it is fitted, and 0 unless it has been added.
    entries: Vec<u8>,
    added: Vec<[u8; 4]>,
    /// For each entry, the transparent one first: the sums of the red, green and blue of its pixels, and their number.
    sums: Vec<[u64; 4]>,
    /// For each entry, the least and the greatest colour that is as near to all of its own as the worst entry can be.
    bounds: Vec<[[u8; 3]; 2]>,
}

fn place_of([red, green, blue, _]: [u8; 4]) -> usize {
    // Shades of one colour differ in all channels at once, and this keeps them in few cache lines.
    u32::from_le_bytes([green, red.wrapping_sub(green), blue.wrapping_sub(green), 0]) as usize
}

impl Palette {
    pub const TRANSPARENT: u8 = 0;

    pub fn new() -> Result<Self> {
        Ok(Self { entries: plane(0, [1 << 12; 2])?, added: Vec::new(), sums: Vec::new(), bounds: Vec::new() })
    }

    pub fn clear(&mut self) {
        self.added.drain(..).for_each(|color| self.entries[place_of(color)] = 0);
    }

    pub fn add(&mut self, pixel: [u8; 4]) {
        if std::mem::replace(&mut self.entries[place_of(pixel)], 1) == 0 {
            self.added.push(pixel);
        }
    }

    pub fn fit(&mut self) {
        let all = Some(&mut self.added[..]).filter(|colors| !colors.is_empty());
        let mut groups: BinaryHeap<_> = all.map(Group::new).into_iter().collect();
        while groups.len() < MAX_COLORS && groups.peek().is_some_and(|widest| widest.extent > 0) {
            let halves = groups.pop().into_iter().flat_map(Group::split);
            groups.extend(halves);
        }

        self.sums = vec![[0; 4]; 1 + groups.len()];
        self.bounds = vec![[[0; 3]; 2]];
        let reach = groups.peek().map_or(0, |widest| widest.extent.div_ceil(2));
        for (group, index) in groups.into_iter().zip(1..=u8::MAX) {
            let [low, high] = group.corners;
            self.bounds.push([
                high.map(|high| high.saturating_sub(reach)),
                low.map(|low| low.saturating_add(reach)),
            ]);
            group.colors.iter().for_each(|&color| self.entries[place_of(color)] = index);
        }
    }

    /// The entry of a pixel that has been added.
    pub fn enter(&mut self, pixel @ [red, green, blue, _]: [u8; 4]) -> u8 {
        let index = self.entries[place_of(pixel)];
        let sums = self.sums[usize::from(index)].iter_mut();
        sums.zip([red, green, blue, 1]).for_each(|(sum, value)| *sum += u64::from(value));
        index
    }

    /// The mean of each entry's pixels, as far as that makes the worst error no worse.
    pub fn colors(&self) -> Vec<[u8; 4]> {
        let total: u64 = self.sums.iter().map(|sums| sums[3]).sum();
        let color = |(sums, [least, greatest]): (&[u64; 4], &[[u8; 3]; 2])| {
            // A background that missed its colour would be drawn again in every frame.
            let is_background = sums[3] > total / 4;
            let [red, green, blue] = [0, 1, 2].map(|channel| {
                let mean = ((sums[channel] + sums[3] / 2) / sums[3].max(1)) as u8;
                if is_background { mean } else { mean.clamp(least[channel], greatest[channel]) }
            });
            [red, green, blue, 255]
        };
        self.sums.iter().zip(&self.bounds).map(color).collect()
    }
}

/// Colours that share an entry. Groups order by how far apart their colours lie.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Group<'a> {
    extent: u8,
    widest_channel: usize,
    /// The least and the greatest value of each channel.
    corners: [[u8; 3]; 2],
    colors: &'a mut [[u8; 4]],
}

impl<'a> Group<'a> {
    fn new(colors: &'a mut [[u8; 4]]) -> Self {
        let (mut low, mut high) = ([u8::MAX; 4], [0; 4]);
        for color in &*colors {
            low = std::array::from_fn(|channel| low[channel].min(color[channel]));
            high = std::array::from_fn(|channel| high[channel].max(color[channel]));
        }
        let extents = [0, 1, 2].map(|channel| high[channel] - low[channel]);
        let widest_channel = (0..3).max_by_key(|&channel| extents[channel]).unwrap_or(0);
        let corners = [low, high].map(|[red, green, blue, _]| [red, green, blue]);
        Self { extent: extents[widest_channel], widest_channel, corners, colors }
    }

    fn split(self) -> [Self; 2] {
        let [low, high] = self.corners.map(|corner| corner[self.widest_channel]);
        // A group that needs three entries would get four if it were halved twice.
        let levels = u32::from(high - low) + 1;
        let parts = levels.div_ceil(LEVELS_AN_ENTRY).max(2);
        let (middle, mut lows) = (low + (levels * (parts / 2) / parts - 1) as u8, 0);
        for at in 0..self.colors.len() {
            let is_low = self.colors[at][self.widest_channel] <= middle;
            self.colors.swap(lows, at);
            lows += usize::from(is_low);
        }
        <[_; 2]>::from(self.colors.split_at_mut(lows)).map(Self::new)
    }
}
