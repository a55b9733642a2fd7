//! Why a picture could not be made.

/// A refused call. The caller's pixels are as they were.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what the fields are")]
pub enum RenderError {
    #[error("{given} cells do not fill a view of {width} x {height}; pass width x height cells")]
    CellCount { given: usize, width: u32, height: u32 },
    #[error("the pixel buffer has {given} bytes; it needs {needed}, four for each cell")]
    BufferSize { given: usize, needed: usize },
    #[error(
        "a cell holds substance ID {id}, which the database lacks; pass the database of the cells' world"
    )]
    UnknownSubstance { id: u16 },
}
