//! Scripts and the test runner.
