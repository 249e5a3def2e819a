"""CC-CEDICT: `傳統 传统 [chuan2 tong3] /tradition/`. Version 2 doubles the brackets."""

import re

from segmenter.files.word_lists.entry import Entry

LINE = re.compile(r"\s*(\S+)\s+(\S+)\s+\[\[?[^\]]*\]\]?\s*(\{[^}]*\}\s*)?/")


def entries(line: str) -> list[Entry]:
    """The word in both scripts, or nothing if this is not such a line."""
    found = LINE.match(line)
    return [(word, None, None, None) for word in dict.fromkeys(found.group(1, 2))] if found else []
