"""Proves that a polynomial is not negative by taking out one variable at a time.

prover.py      the search, with backtracking
moves.py       its steps: factors, bounds, chords, discriminants and squaring
bernstein.py   its step for high degrees
samples.py     points in floats, which rule out most steps before they are tried
"""
