"""The textbook: a hidden Markov model and its algorithms, which know nothing of text.

hmm               the HMM class: π, A and B, and the three problems
counts            learning by counting
viterbi           the best path
forward_backward  α and β
lattice           runs those on a batch of sequences, or their equivalents in `fast/`
"""
