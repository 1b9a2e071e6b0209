"""The counterexamples and errata of the bundled library."""
