//! Asks a world every kind of question, so that tests can hold equal worlds to equal answers.

use matter_core::{Character, Colliders, Filter, Hull, Mover, Phase, Query, Simulation};

/// What a host keeps between its questions.
#[derive(Debug)]
pub struct Asker(Colliders);

impl Default for Asker {
    fn default() -> Self {
        Self(Colliders::new(0.5).expect("the tolerance is in range"))
    }
}

impl Asker {
    /// One line for each answer. The colliders are brought up to date from whatever they last saw.
    pub fn ask(&mut self, world: &Simulation) -> Vec<String> {
        let filters = [Filter::ground(), Filter::new().phase(Phase::Liquid), Filter::new()];
        let queries = filters.map(|filter| world.query(&filter).expect("it names nothing"));
        let mut answers: Vec<String> = queries.iter().flat_map(|query| questions(world, query)).collect();
        self.0.update(&queries[0]);
        let chunks = world.bounds().width.div_ceil(64) * world.bounds().height.div_ceil(64);
        let chains = (0..chunks as usize).flat_map(|chunk| self.0.chains(chunk));
        answers.extend(chains.map(|chain| format!("{chain:?}")));
        answers
    }
}

fn questions(world: &Simulation, query: &Query<'_>) -> Vec<String> {
    let [width, height] = [world.bounds().width, world.bounds().height].map(|side| side as f32);
    let mut answers = vec![format!("islands: {:?}", query.islands(world.bounds()))];
    for id in world.body_ids() {
        answers.push(format!("{id:?} at {:?}: {:?}", world.body_pose(id), query.immersion(id)));
    }
    let bodies = world.body_ids().filter_map(|id| Some(world.body_pose(id).ok()?.position));
    let diagonal = (0..8_u8).map(f32::from).map(|step| [width * step / 7.3, height * (7.0 - step) / 7.3]);
    for place in diagonal.chain(bodies) {
        let (hull, travel) = (Hull::capsule(place, 2.0, 3.5), [width / 5.0, -height]);
        let (ray, sweep) = (query.raycast(place, travel), query.sweep(&hull, travel));
        let (overlaps, census, counts) = (query.overlaps(&hull), query.census(&hull), query.counts(&hull));
        answers.push(format!("from {place:?}: {ray:?}, {sweep:?}, {overlaps:?}, {census:?}, {counts:?}"));
        let mut character = Character::new(hull);
        (character.velocity, character.body) = ([2.5, -6.0], world.body_ids().next());
        let (movement, touched) =
            (query.move_character(&Mover::default(), &character), query.touched(&character));
        answers.push(format!("a character at {place:?}: {movement:?}, {touched:?}"));
    }
    answers
}

/// Names the first answer that differs.
pub fn assert_same_answers(expected: &[String], found: &[String], what: &str) {
    expected.iter().zip(found).for_each(|(expected, found)| assert_eq!(expected, found, "{what}"));
    assert_eq!(expected.len(), found.len(), "{what}");
}
