"""What the parsers of corpora and word lists look for in a file."""

import re
from collections.abc import Iterable

HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # for a character class
WRAPPING = re.compile(r"^(```\w*|sep=.)$", re.MULTILINE)  # from Markdown, or for Excel


def most(matches: Iterable[object]) -> bool:
    """Whether more than half are true."""
    votes = list(map(bool, matches))
    return 2 * sum(votes) > len(votes)
