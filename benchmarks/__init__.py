"""Run these from the checkout, on a quiet machine: `python -m benchmarks.NAME`."""
