"""Perdomo, Zrnic, Mendler-Dünner and Hardt, "Performative Prediction" (ICML 2020, arXiv 2002.06673)."""
