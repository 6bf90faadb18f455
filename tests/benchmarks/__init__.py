"""Benchmarks, which are run by hand: see docs/performance.md."""
