"""Floating-point work: it proposes witnesses and tests statements on concrete models."""
