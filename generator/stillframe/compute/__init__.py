"""experiment.py → results: values, sweeps and formulas."""
