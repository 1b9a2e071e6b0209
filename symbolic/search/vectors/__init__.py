"""The prover for claims in any real inner-product space."""

from .lengths import is_geometric
from .strategy import refute

__all__ = ["is_geometric", "refute"]
