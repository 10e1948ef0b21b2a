//! The numbering of Sanmill's engine, TGF.

/// Turns a mask of TGF's nodes into a mask of squares. Nodes start on the inner ring, not the
/// outer one, and two points further round.
#[inline]
pub(crate) const fn squares_of_nodes(nodes: u32) -> u32 {
    let rings = nodes.swap_bytes() >> 8;
    (rings << 2) & 0xfc_fcfc | (rings >> 6) & 0x03_0303
}
