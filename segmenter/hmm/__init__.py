"""The textbook: a hidden Markov model and its lattice, which know nothing of text."""
