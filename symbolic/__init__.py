"""Statements, the kernel that judges them, and the search for their proofs."""
