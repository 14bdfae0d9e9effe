"""Results + figures.py → Vega specs, SVG stills and data chunks."""
