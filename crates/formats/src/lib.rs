//! ZX Spectrum tapes, snapshots, archives and pictures, to and from bytes.
