//! A running Spectrum in its user's terms: open, type, watch BASIC, rewind and listen.
