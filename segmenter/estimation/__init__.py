"""From a segmented corpus to probabilities, in this order.

labelling  sentences become characters, each with its label
counts     how often each step, word and tag occurred
word_hmm   π, A and B for cutting: labels emit characters
context    the same, given the previous character too
tag_hmm    π, A and B for tagging: tags emit words

`training.counted` then compiles the probabilities into the decoder's weights.
"""
