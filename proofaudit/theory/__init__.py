"""Theories as authors write them, and their assembly into proofs that the kernel checks whole."""
