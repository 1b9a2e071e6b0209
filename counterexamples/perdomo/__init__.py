"""Counterexamples in "Performative Prediction", and errata to it."""
