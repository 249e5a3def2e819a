"""The templates of a tagger's features, and the numbers that its kernels and trainers share."""

# About a word that has no list of tags, because it is rare or unseen.
FIRST, LAST, FORM, HINT, FIRST_AND_LENGTH, LAST_AND_LENGTH, FIRST_TWO, LAST_TWO = range(8)
# About any word with more than one possible tag. A word's class is its choice and its hint.
WORD, PREVIOUS, NEXT, SECOND_PREVIOUS, SECOND_NEXT, PREVIOUS_AND_WORD, WORD_AND_NEXT = range(8, 15)
PREVIOUS_LAST, NEXT_FIRST, WORD_AND_NEXT_CLASS, WORD_AND_PREVIOUS_CLASS = range(15, 19)
NEXT_CLASS, PREVIOUS_CLASS = range(19, 21)
# More about a word that has no list of tags. Such words are few, so these cost little.
INNER, OPEN_SECOND_PREVIOUS, OPEN_PREVIOUS_LAST, OPEN_NEXT_FIRST = range(21, 25)
HINTED_ENDS = 25  # the first and the last character of a word that has both a list and a hint
# No feature, but a switch: a word with a hint or with no list counts as any other of its class
# and length. Its own weights would learn its one sentence, and leave nothing for new words.
POOLED, TEMPLATE_COUNT = range(26, 28)

# By their names in a model file.
TEMPLATES = {
    "word": WORD,
    "first": FIRST,
    "last": LAST,
    "form": FORM,
    "hint": HINT,
    "first_and_length": FIRST_AND_LENGTH,
    "last_and_length": LAST_AND_LENGTH,
    "first_two": FIRST_TWO,
    "last_two": LAST_TWO,
    "previous": PREVIOUS,
    "next": NEXT,
    "second_previous": SECOND_PREVIOUS,
    "second_next": SECOND_NEXT,
    "previous_and_word": PREVIOUS_AND_WORD,
    "word_and_next": WORD_AND_NEXT,
    "previous_last": PREVIOUS_LAST,
    "next_first": NEXT_FIRST,
    "word_and_next_class": WORD_AND_NEXT_CLASS,
    "word_and_previous_class": WORD_AND_PREVIOUS_CLASS,
    "next_class": NEXT_CLASS,
    "previous_class": PREVIOUS_CLASS,
    "inner": INNER,
    "open_second_previous": OPEN_SECOND_PREVIOUS,
    "open_previous_last": OPEN_PREVIOUS_LAST,
    "open_next_first": OPEN_NEXT_FIRST,
    "hinted_ends": HINTED_ENDS,
    "pooled": POOLED,
}
LONGEST_FORM = 5
LONGEST_POOLED = 4

# A word's shape limits its tags when the model has no list for the word itself.
CHINESE, FOREIGN, NUMBER, SIGN, PICTURE, SHAPES = range(6)
OPEN = -1  # the choice of such a word

TAG_WINDOW = 128  # words that are tagged at a time
NEIGHBOURS = 2  # on each side, that a feature may look at
