"""Where a word model's weights and dictionary lie in the decoder's memory."""

from segmenter.native.keys import CODE_BITS

# Each position has one row of weights from each of these features.
PATTERN = 0  # the kinds of three characters, and which of them repeat
CHARACTER = PATTERN + 1  # one for each of the places -2, -1, 0 and +1
PLACES = 4
PAIR_FEATURE = CHARACTER + PLACES  # the previous character and this one
# The longest known words that end at, cross and start at a gap: their lengths, then their grades.
LENGTHS, CORPUS_LENGTHS, LENGTHS_AHEAD = range(PAIR_FEATURE + 1, PAIR_FEATURE + 4)
ENDING, CROSSING, STARTING = range(LENGTHS_AHEAD + 1, LENGTHS_AHEAD + 4)
FEATURES = STARTING + 1

# A position's rows are added in 16 bits, with room left for a trainer's margin.
LARGEST_WEIGHT = (32767 - 1000) // FEATURES

# The first row of each template. Row 0 is all zeros, and a character's rows share a cache line.
PATTERN_ROWS = PLACES
LENGTHS_ROWS = PATTERN_ROWS + 4096
CORPUS_LENGTHS_ROWS = LENGTHS_ROWS + 512
LENGTHS_AHEAD_ROWS = CORPUS_LENGTHS_ROWS + 512
ENDING_ROWS = LENGTHS_AHEAD_ROWS + 512
CROSSING_ROWS = ENDING_ROWS + 2048
STARTING_ROWS = CROSSING_ROWS + 2048
CHARACTER_ROWS = STARTING_ROWS + 2048

# By their names in a model file. The last two grow with the dictionary.
SHARED_TEMPLATES = {
    "pattern": range(PATTERN_ROWS, LENGTHS_ROWS),
    "lengths": range(LENGTHS_ROWS, CORPUS_LENGTHS_ROWS),
    "corpus_lengths": range(CORPUS_LENGTHS_ROWS, LENGTHS_AHEAD_ROWS),
    "lengths_ahead": range(LENGTHS_AHEAD_ROWS, ENDING_ROWS),
    "ending_word": range(ENDING_ROWS, CROSSING_ROWS),
    "crossing_word": range(CROSSING_ROWS, STARTING_ROWS),
    "starting_word": range(STARTING_ROWS, CHARACTER_ROWS),
}
TEMPLATES = (*SHARED_TEMPLATES, "characters", "pairs")


def template_rows(characters: int, pairs: int) -> dict[str, range]:
    """The first rows of `characters` are for any character that the model has not seen."""
    end = CHARACTER_ROWS + PLACES * (characters + 1)
    return SHARED_TEMPLATES | {
        "characters": range(CHARACTER_ROWS, end),
        "pairs": range(end, end + pairs),
    }


# The dictionary's units, which `dictionary` draws. They are part of the model format.
LONGEST_WORD = 16
ROOT = 1  # the base of single characters
PAIR = 1 << CODE_BITS  # in the check of a pair
PAIR_ROW_BITS = 4
GRADE_SHIFT = CODE_BITS + 1
CHILDREN_SHIFT = GRADE_SHIFT + 8
LINK_SHIFT = CHILDREN_SHIFT + 8
CHECK_MASK = (1 << GRADE_SHIFT) - 1
CORPUS_GRADE = 3  # the bits of a word's grade that say how often the corpus had it
TERM_GRADE = 128  # in a model with coarse words, the bit of those that are terms

EDGE = ord(" ")  # stands before and after each run of characters

WINDOW = 256  # positions that are scored at a time
ROOM = WINDOW + 4 * LONGEST_WORD  # with the characters on either side
LONGEST_ENTRY = 32  # of the user's words that are weighed; a longer one is forced
