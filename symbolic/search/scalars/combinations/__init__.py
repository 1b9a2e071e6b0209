"""Finds one combination of a system's facts that is absurd.

linear.py    with numbers for weights, by the exact simplex method
squares.py   with sums of squares for weights, by semidefinite programming
"""
