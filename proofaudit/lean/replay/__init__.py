"""A kernel proof as a Lean proof. A fault here gives a proof that Lean rejects.

proofs                                the rules, one by one
formulas, substitution, integers      negations, instances and axioms
identities, algebra, inverses, atoms  what rests on the kernel's ring
enclosures                            interval arithmetic
sharing                               writing each part once
"""
