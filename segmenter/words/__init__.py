"""From a text to its words: features, the dictionary, Viterbi, user words and search."""
