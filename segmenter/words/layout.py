"""The numbers that kernels, trainers and saved models agree on. They are part of the format."""

# Hashing: multiply by 2**64 over the golden ratio.
GOLDEN = 0x9E3779B97F4A7C15
ALL_BITS = 0xFFFFFFFFFFFFFFFF

# A word model's rows, drawn in `word_features`.
FEATURES = 12
PATTERN = 4  # so that a character's four rows share a cache line
LENGTHS = PATTERN + 4096
GRADES = LENGTHS + 3 * 512
CHARACTERS = GRADES + 3 * 2048
LONGEST_WORD = 16
EDGE = ord(" ")  # stands before and after each run of characters
ROOT = 1  # the base of a dictionary's single characters
PAIR = 1 << 21  # in the check of a dictionary's pairs
CORPUS_GRADE = 3  # the bits of a word's grade that say how often the corpus had it

# A word's shape limits its tags when the model has no list for the word itself.
CHINESE, FOREIGN, NUMBER, SIGN, PICTURE, SHAPES = range(6)
OPEN = -1
UNTAGGED = -1

# The tag templates that the HMM tagger fills; the perceptron uses the others too.
WORD, FIRST, LAST, FORM = range(4)
LONGEST_FORM = 5

# Scratch space, which a model does not depend on.
WINDOW = 256
TAG_WINDOW = 128
MARGIN = 2
MOST_FEATURES = 24
