"""Stillframe's benchmarks. From the checkout's root: `python -m benchmarks --help`."""
