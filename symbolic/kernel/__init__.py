"""The trusted part: exact arithmetic on python-flint, with no SymPy, float or solver.

Read it in this order:

    sorts, signatures, terms, logic, binding    the language
    meaning                                     when a statement is defined, and when it holds
    rules, axioms, calculus                     what a proof may do
    quotients, ring                             how identities are decided
    intervals, evaluation                       how points and boxes are evaluated
    replay, verdicts                            the checks themselves
    certificates                                proofs and points as JSON
    errors, limits                              how the kernel says no, and how much work it will do
"""
