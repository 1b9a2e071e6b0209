"""What an edit does to a theory, which hypotheses matter, and how good a constant can be."""
