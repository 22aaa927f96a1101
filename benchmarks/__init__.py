"""Measurements and the crash test. docs/performance.md has the commands and the figures."""
