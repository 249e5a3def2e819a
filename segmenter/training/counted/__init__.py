"""Training by counting. `trainer` runs the steps; `estimation` has the counts and π, A and B.

compile_words, compile_tags  write probabilities into the rows of weights that the decoder adds up
adapt, expected_counts       Baum-Welch on raw text
"""
