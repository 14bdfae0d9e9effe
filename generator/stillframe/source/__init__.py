"""Content folder → a typed site and its pages."""
