"""Boeken, Zoeter and Mooij, "Conditional Forecasts and Proper Scoring Rules for Reliable and Accurate Performative
Predictions", and its poster. Outcomes are binary throughout.
"""
