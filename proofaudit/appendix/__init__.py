"""Audited results as a document. `composing` decides what is said; `tex` and `html` only decide how it looks."""
