"""Reads a LaTeX paper as a theory. The file is data: nothing in it is run.

tokens, stream, macros, conditionals, expansion    the source, with its macros expanded and its files taken in
document                                           its displays, audit comments, theorems and proofs
spellings, rows, chains                            a display, cut into the links of chains
atoms, scope, grammar, products, formulas          a link as a statement, typed by the declarations
directives, proposals                              the declarations that are written, and those that are missing
paper, links, instances, moments                   one result for each link, with the facts that it may use
"""
