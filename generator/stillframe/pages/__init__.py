"""Markdown + results + figures → HTML and the search index."""
