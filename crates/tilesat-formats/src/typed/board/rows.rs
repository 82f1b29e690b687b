//! A board that has been cut into rows, but not yet into cells.

/// The text of each row of a board.
pub(super) struct BoardRows {
    pub texts: Vec<String>,
    /// Whether the text says where its rows end, or how many there are, so that it cannot be a
    /// flattened board.
    pub is_shape_stated: bool,
}
