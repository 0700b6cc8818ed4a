//! The zx48 script language and test runner.
