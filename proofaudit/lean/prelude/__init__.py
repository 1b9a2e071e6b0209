"""The Lean library that every exported theorem imports."""

from hashlib import sha256
from importlib.resources import files

VERSION = "4.33.0"
_MODULES = (
    "Notions",
    "Logic",
    "Polynomials",
    "Identities",
    "Integers",
    "Facts",
    "Intervals",
    "Enclosures",
    "Rationals",
)
SOURCES = {name: (files(__name__) / f"{name}.lean").read_text(encoding="utf-8") for name in _MODULES}  # in order
DIGEST = sha256("\0".join(SOURCES.values()).encode()).hexdigest()
