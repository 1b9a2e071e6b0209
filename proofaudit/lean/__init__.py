"""Writes results as Lean 4 theorems, and has Lean check them.

prelude/                          the Lean library that every theorem imports
notation/                         a statement in Lean's notation
replay/                           a kernel proof as a Lean proof
theorems, refutations, exporting  one theorem for each result
project, running, records         the folder, Lean's verdicts on it, and the memory of them
"""
