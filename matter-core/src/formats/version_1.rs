//! Reads the saved worlds and snapshots of format version 1, whose parts follow each other without tags.

use serde::Deserialize;

use super::contents::Stored;
use super::wire;
use super::wire::command::{Edit, IdBits, Pose, Source};
use super::wire::state::{Body, Counters, Form, Header, Particle, Queue, State};
use crate::backend::roster::{Member, Roster};
use crate::base::envelope::Fault;
use crate::base::error::require;
use crate::base::geometry::{SIDE, Size};
use crate::base::sections::decode;
use crate::frozen::block::Streams;
use crate::frozen::sheet::Sheet;

/// The particles and then the lifted cells: a sheet one chunk wide of their cells, and each position and velocity.
type Aloft = (wire::cells::Sheet, Vec<[[i32; 2]; 2]>);

#[derive(Deserialize)]
struct Progress {
    paints_this_tick: u32,
    thermal_clock: u32,
    sources: Vec<(u32, Source)>,
    next_source: u32,
    emitters: Vec<(u32, Edit<IdBits>)>,
    bodies: Vec<(u32, MovedBody)>,
    particles: Vec<Particle>,
}

#[derive(Deserialize)]
struct MovedBody {
    form: Form,
    layers: u32,
    pose: Pose,
    /// The last tick before which it was moved, and the position that it had then.
    moved: (u64, [i32; 2]),
}

pub(super) fn world(body: &[u8]) -> Result<Stored, Fault> {
    let (sheet, header, (aloft, motions)): (wire::cells::Sheet, Header, Aloft) = decode(body)?;
    let (sheet, aloft) = (sheet.read(), aloft.read());
    let state = State {
        header,
        counters: Counters::default(),
        sources: Vec::new(),
        emitters: Vec::new(),
        throws: Vec::new(),
        refinements: Vec::new(),
        bodies: Vec::new(),
        particles: particles(&aloft, &motions).map_err(Fault::Invalid)?,
        optional_planes: Vec::new(),
        events: Vec::new(),
        queue: Some(Queue::default()),
    };
    Ok(Stored {
        roster: roster([&sheet, &aloft]),
        sheet,
        state,
        timers: Vec::new(),
        tiles: Vec::new(),
        hash: None,
    })
}

pub(super) fn snapshot(body: &[u8]) -> Result<Stored, Fault> {
    // The hash was made under rules version 1, so it cannot be checked.
    let (sheet, header, (aloft, _), progress, queue, timers, _hash): (
        wire::cells::Sheet,
        Header,
        Aloft,
        Progress,
        Queue,
        _,
        u64,
    ) = decode(body)?;
    let Progress { paints_this_tick, thermal_clock, sources, next_source, emitters, bodies, particles } =
        progress;
    let bodies = bodies.into_iter().map(|(id, MovedBody { form, layers, pose, moved })| {
        let position = if moved.0 == header.tick { moved.1 } else { pose.position };
        (id, Body { form, layers, previous: Some(Pose { position, angle: pose.angle }), pose })
    });
    let state = State {
        counters: Counters { paints_this_tick, thermal_clock, next_source },
        sources,
        emitters: emitters.into_iter().map(|(id, edit)| (id, edit.with_filter())).collect(),
        throws: Vec::new(),
        refinements: Vec::new(),
        bodies: bodies.collect(),
        particles,
        optional_planes: Vec::new(),
        events: Vec::new(),
        queue: Some(queue),
        header,
    };
    let sheet = sheet.read();
    Ok(Stored {
        roster: roster([&sheet, &aloft.read()]),
        sheet,
        state,
        timers,
        tiles: Vec::new(),
        hash: None,
    })
}

fn particles(sheet: &Sheet, motions: &[[[i32; 2]; 2]]) -> Result<Vec<Particle>, String> {
    let chunks = sheet.check_layout()?;
    let size = Size([SIDE as u32, motions.len().div_ceil(SIDE) as u32]);
    require(sheet.size == size, "the number of particles differs from the number of their cells")?;
    let (mut particles, mut streams, mut cells) = (Vec::new(), Streams::default(), bytemuck::zeroed_box());
    for chunk in chunks {
        sheet.cells.read(size, chunk, &mut streams, &mut cells)?;
        let all = (0..SIDE * SIDE).map(|index| cells.cell(index / SIDE, index % SIDE));
        let held = all.zip(&motions[chunk as usize * SIDE * SIDE..]).filter(|(cell, _)| !cell.is_empty());
        particles.extend(held.map(|(cell, &[position, velocity])| Particle {
            position,
            velocity,
            cell: cell.state().required(),
        }));
    }
    Ok(particles)
}

/// These files name only the substances of their cells, though their emitters and commands may use others.
fn roster(sheets: [&Sheet; 2]) -> Roster {
    let all = sheets.into_iter().flat_map(|sheet| &sheet.substances);
    Roster::of_members(
        all.map(|named| {
            (named.id, Member { name: named.name.clone(), nature: named.nature, is_merged: false })
        }),
    )
}
