//! Our own Blitz, drawn.
