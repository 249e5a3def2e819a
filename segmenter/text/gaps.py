"""What is known about the gap before a character."""

FREE = 0  # the model decides; after decoding, not a cut
CUT = 1
JOIN = 2  # inside a grapheme, number, Latin word or address
BOUND = JOIN | 4  # not a cut, though a dictionary word may start or end here
TIED = 8  # cut if and only if the gap before it is, as on either side of the dot in a name
FIRM = CUT | 16  # a cut that the user forced, which no coarse word spans
SEAM = 32  # between two fine words of one coarse word
GAP_KINDS = 64
