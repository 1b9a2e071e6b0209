"""Statements in Lean's notation. A fault here changes what a theorem says, and its reader can see that."""
