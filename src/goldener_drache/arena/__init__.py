"""Matches between bots, their statistics, and benchmarks. Internal."""
