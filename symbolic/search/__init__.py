"""The search for proofs. Nothing here is trusted: it proposes, and the kernel decides."""
