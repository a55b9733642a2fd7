//! Sequences of C calls. Each keeps the promises about pointers, and nothing else.

#![expect(unsafe_code, reason = "it calls the C interface")]

mod arguments;
mod exports;

use std::sync::LazyLock;

use matter::*;

use self::arguments::Caller;
use self::exports::CALLS;
use crate::{Outcome, texts};

const MAX_CALLS: usize = 48;

/// Objects that are slow to make, each with the name of its type.
static SHARED: LazyLock<Vec<(&str, u64)>> = LazyLock::new(|| {
    let (mut baked, mut database) = (MatterBakedDatabase { id: 0 }, MatterDatabase { id: 0 });
    let (mut catalog, mut bundle) = (MatterCatalog { id: 0 }, MatterBundle { id: 0 });
    let text = texts::SURFACES;
    // SAFETY: the pointers are to locals and constants, of the lengths given.
    unsafe {
        assert_eq!(matter_baked_starter(&mut baked), MATTER_OK);
        assert_eq!(
            matter_database_from_toml(text.as_ptr(), text.len(), c"".as_ptr(), &mut database),
            MATTER_OK
        );
        assert_eq!(matter_bundle_alpine(16, &mut bundle), MATTER_OK);
        assert_eq!(matter_bundle_catalog(bundle, &mut catalog), MATTER_OK);
    }
    vec![
        ("MatterBakedDatabase", baked.id),
        ("MatterDatabase", database.id),
        ("MatterBundle", bundle.id),
        ("MatterCatalog", catalog.id),
    ]
});

/// Each export after each of a few others, with its plainest arguments.
pub fn sequences() -> Vec<Vec<u8>> {
    let index = |name: &str| CALLS.iter().position(|(own, _)| *own == name).expect("it is exported") as u8;
    let makers =
        ["simulation_create", "filter_ground", "simulation_paint", "simulation_snapshot", "renderer_create"];
    let start = makers.map(|name| index(&format!("matter_{name}")));
    let sequence =
        |last| start.into_iter().chain([last]).flat_map(|call| [call, 12].into_iter().chain([0; 12]));
    (0..CALLS.len() as u8).map(|last| sequence(last).collect()).collect()
}

/// A call is a byte that chooses it, a length, and that many bytes for its arguments.
pub fn run(mut bytes: &[u8]) -> Outcome {
    let mut caller = Caller::new(SHARED.clone());
    for _ in 0..MAX_CALLS {
        let [choice, length, rest @ ..] = bytes else { break };
        let own;
        (own, bytes) = rest.split_at(rest.len().min(usize::from(length % 64)));
        let status = match CALLS.get(usize::from(*choice)) {
            Some((_, call)) => caller.call(own, call),
            None => caller.made().get(own.len()).map_or(MATTER_OK, |&(_, id)| matter_destroy(id)),
        };
        assert_ne!(status, MATTER_ERROR_FAILED, "a call has panicked");
    }
    caller.made().iter().for_each(|&(_, id)| _ = matter_destroy(id));
    let mut info = exports::zeroed::<MatterLibraryInfo>();
    // SAFETY: the pointer is to a local, of the size given.
    unsafe { matter_library_info(&mut info, size_of_val(&info)) };
    assert_eq!(info.live_objects, SHARED.len() as u64, "an object has leaked");
    Ok(())
}
