"""Errata of the poster by Boeken, Zoeter and Mooij, and where it says so, of their full paper."""
