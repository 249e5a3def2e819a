"""The kinds of character that rules and models tell apart.

Saved models index their weights by the first eight numbers, so those never change.
"""

HAN = 0
NUMERAL = 1  # Han characters that write numbers: 三, 万
SPACE = 2
DIGIT = 3
LETTER = 4  # of any alphabet
LINK = 5  # punctuation that may stand inside a word: · - / ℃
PUNCTUATION = 6
SYMBOL = 7
EMOJI = 8
FLAG = 9  # half of a flag: a regional indicator
SYLLABLE = 10  # kana, Hangul and Bopomofo
MARK = 11  # clings to the character before it
PREFIX = 12  # clings to the character after it
