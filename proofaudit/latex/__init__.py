"""Reads a LaTeX paper as a theory. The file is data: nothing in it is run.

tokens -> expansion (macros, files) -> document (displays, comments, proofs) -> chains (rows into links)
-> atoms (brackets and scripts) -> grammar (typed by the scope's declarations) -> paper (one result for each link)
"""
