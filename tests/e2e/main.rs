//! Tests of the built `zx48`, used as a person would use it.

mod support;

mod timing;
