"""Writes results as Lean 4 theorems, and has Lean check them. Nothing here can make Lean accept a wrong proof.

prelude/                          the Lean library that every theorem imports
names, printing, wording          statements in Lean's notation: the one part that a reader must compare
formulas, algebra, integers,
substitution, enclosures, proofs  a kernel proof as a Lean term
theorems, refutations, exporting  one file for each result
project, running, records         the folder, Lean's verdicts on it, and the memory of them
"""
