//! The bundled programs.
