"""Sets of polynomial facts.

facts.py        a fact, and the reasons that it can have
signs.py        signs that can be read off factors and coefficients
division.py     division by a fact, as a polynomial in one variable
system.py       a set of facts in which equations are substituted and known factors divided out
projection.py   what a system says once a variable is removed
"""
