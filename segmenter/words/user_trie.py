"""Find the user's words in a passage: list those to weigh, and force the others on its gaps."""

from __future__ import annotations

from segmenter.limits import USER_WORD_CHARACTERS
from segmenter.native.buffers import items, prefetch, zeros
from segmenter.native.table import NUMBER_MASK
from segmenter.native.trie import Trie, Walk
from segmenter.text.alphabet import Alphabet
from segmenter.text.characters import CODE_POINTS, FOLDS
from segmenter.text.gaps import BOUND, CUT, JOIN
from segmenter.text.kinds import NUMERAL
from segmenter.text.passage import Passage, Spans
from segmenter.words.layout import LONGEST_ENTRY, WINDOW

# An entry's role is one of the first two, perhaps with the third.
WORD = 1
BARRED = 2  # not a word
FORCED = 4  # its pattern is applied wherever it occurs


class Matches:
    """Scratch space: the longest forced entry that starts at each position of a window."""

    def __init__(self) -> None:
        self.walk = Walk(WINDOW + USER_WORD_CHARACTERS + 1)
        self.lengths = zeros("i", WINDOW)
        self.nodes = zeros("i", WINDOW)


class UserTrie:
    """By node: an entry's role, its tag plus one, and where its pattern starts in `gaps`.

    A pattern has one gap more than the word has characters.
    """

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.trie = Trie()
        self.firsts = zeros("q", 0)  # by symbol, the trie's entry for a first character
        self.roles = zeros("B", 1)
        self.tags = zeros("h", 1)
        self.patterns = zeros("i", 1)
        self.storage = b"\0"
        self.gaps = memoryview(self.storage)
        self.offsets: dict[bytes, int] = {b"": 0}
        self.spelled = zeros("i", USER_WORD_CHARACTERS)
        self.has_tags = False

    def node(self, word: str) -> int:
        """The word's node, made if need be. No thread may be matching meanwhile."""
        for i in range(len(word)):
            self.spelled[i] = self.alphabet.spelling(ord(word[i]))
        node = self.trie.insert(self.spelled, 0, len(word))
        if len(self.firsts) == 0:
            self.firsts = zeros("q", CODE_POINTS + 1)
        self.firsts[self.spelled[0]] = self.trie.child(0, self.spelled[0])
        if node >= len(self.roles):
            roles, tags, patterns = self.roles, self.tags, self.patterns
            self.roles, self.tags = zeros("B", 2 * node), zeros("h", 2 * node)
            self.patterns = zeros("i", 2 * node)
            self.roles[: len(roles)], self.tags[: len(tags)] = roles, tags
            self.patterns[: len(patterns)] = patterns
        return node

    def find(self, word: str) -> int:
        """The word's node, or 0."""
        entry = 0
        for i in range(len(word)):
            entry = self.trie.child(entry, self.alphabet.spelling(ord(word[i])))
            if entry == 0:
                break
        return entry & NUMBER_MASK

    def can_weigh(self, word: str) -> bool:
        """Can the word be evidence? A short Chinese one may be found by accident, across other
        words. Any other is meant wherever it is found, and so is forced."""
        is_chinese = True
        for i in range(len(word)):
            is_chinese &= self.alphabet.kind_of[ord(word[i])] & ~FOLDS <= NUMERAL
        return is_chinese and len(word) <= LONGEST_ENTRY

    def set(self, node: int, role: int, pattern: bytes, tag: int) -> None:
        if pattern not in self.offsets:
            self.offsets[pattern] = len(self.storage)
            self.storage += pattern
            self.gaps = memoryview(self.storage)
        self.roles[node], self.tags[node] = role, tag + 1
        self.patterns[node] = self.offsets[pattern]
        self.has_tags |= tag >= 0

    def mark(self, text: Passage, matches: Matches) -> None:
        """Fill `text.entries` and `text.barred`, and force entries: leftmost, then longest."""
        text.has_user_words = self.trie.table.size > 1
        first = forced_to = 0
        while text.has_user_words and first <= text.size:
            count = min(WINDOW, text.size + 1 - first)
            self.match(text, matches, first, count)
            for j in range(count):
                length, start = matches.lengths[j], first + j
                if length != 0 and start >= forced_to and text.gaps[start] != JOIN:
                    self.apply(text, start, length, matches.nodes[j])
                    forced_to = start + length
            first += count

    def match(self, text: Passage, matches: Matches, first: int, count: int) -> None:
        symbols, starts = items(matches.walk.symbols), items(matches.walk.starts)
        found, roles, gaps = items(matches.walk.entries), items(self.roles), items(text.gaps)
        entries, barred = items(text.entries), items(text.barred)
        visible = min(count + USER_WORD_CHARACTERS, text.size - first)
        for j in range(visible):
            symbols[j] = self.symbol(text, first + j)
        symbols[visible] = CODE_POINTS  # no character, so every walk stops here
        for j in range(count):
            found[j], starts[j] = self.firsts[symbols[j]], j
            matches.lengths[j] = entries[first + j] = barred[first + j] = 0
        matches.walk.live = count
        length = bit = 1
        while matches.walk.live != 0:
            for j in range(matches.walk.live):
                prefetch(roles, found[j] & NUMBER_MASK)
            for j in range(matches.walk.live):
                node, start = found[j] & NUMBER_MASK, first + starts[j]
                role = roles[node] * (gaps[start + length] != JOIN)
                entries[start] |= bit * (role & WORD)
                if role > WORD:
                    barred[start] |= bit * (role & BARRED != 0)
                    if role & FORCED:
                        matches.lengths[starts[j]], matches.nodes[starts[j]] = length, node
            self.trie.advance(matches.walk, length)
            length, bit = length + 1, 2 * bit if length < LONGEST_ENTRY else 0

    def symbol(self, text: Passage, i: int) -> int:
        return text.folded[i] if text.kinds[i] <= NUMERAL else self.alphabet.spelling(text.codes[i])

    def node_at(self, text: Passage, start: int, end: int) -> int:
        entry = 0
        for i in range(start, end):
            entry = self.trie.child(entry, self.symbol(text, i))
            if entry == 0:
                break
        return entry & NUMBER_MASK

    def apply(self, text: Passage, start: int, length: int, node: int) -> None:
        for i in range(length + 1):
            gap = self.gaps[self.patterns[node] + i]
            if gap & CUT or (gap == BOUND and text.gaps[start + i] != JOIN):
                text.gaps[start + i] = gap

    def split_barred(self, text: Passage) -> None:
        """Cut each decoded word that is barred. A longer word that holds one stays as it is."""
        for start in range(text.size if text.has_user_words else 0):
            limit = LONGEST_ENTRY if text.barred[start] != 0 and text.gaps[start] & CUT else 0
            length = 1
            while length <= limit:
                if text.gaps[start + length] & CUT == 0:
                    length += 1
                elif text.barred[start] >> length - 1 & 1:
                    self.apply(text, start, length, self.node_at(text, start, start + length))
                    limit, length = length - 1, 1  # its first part may be barred too
                else:
                    break

    def pin_tags(self, text: Passage, words: Spans) -> None:
        for k in range(words.count if self.has_tags else 0):
            node = self.node_at(text, words.starts[k], words.ends[k])
            if self.tags[node] != 0:
                words.tags[k] = self.tags[node] - 1
