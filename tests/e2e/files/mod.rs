//! Tapes, snapshots and pictures.
