"""The notions of performative prediction. The engine never imports this package."""
