"""The results of the bundled library."""
