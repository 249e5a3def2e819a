"""Mark the gaps that must be cut and those that must not, before any model is asked.

One pass from the left. No character is read more than a few times, whatever the text.
"""

from __future__ import annotations

from segmenter.native.buffers import items
from segmenter.text.addresses import mail_end, mail_start, url_end
from segmenter.text.bankers_numbers import mark_bankers_numbers
from segmenter.text.gaps import BOUND, CUT, FREE, JOIN
from segmenter.text.kinds import (
    DIGIT,
    EMOJI,
    FLAG,
    LETTER,
    LINK,
    MARK,
    NUMERAL,
    PREFIX,
    SPACE,
    SYLLABLE,
)
from segmenter.text.passage import Passage

ZERO_WIDTH_JOINER = 0x200D
EMOJI_STYLE = 0xFE0F
KEYCAP = 0x20E3
SHORT_WORD = 2  # Latin this short may be part of a Chinese word: T恤, 卡拉OK


def mark_gaps(text: Passage) -> None:
    gaps, kinds, size = items(text.gaps), items(text.kinds), text.size
    for i in range(size):
        gaps[i] = FREE
    mark_bankers_numbers(text)
    i, text.has_loose_marks = 0, False
    while i < size:
        kind = kinds[i]
        if kind <= NUMERAL:
            while kinds[i] <= NUMERAL:
                i += 1
        elif is_alphanumeric(text, i):
            i = mark_alphanumeric(text, i)
        elif kind in (SYLLABLE, PREFIX):
            i = mark_syllables(text, i)
        elif kind == MARK and i > 0 and text.kinds[i - 1] != SPACE:
            text.gaps[i] = JOIN
            i += 1
        elif kind == LINK:
            i = mark_link(text, i)
        else:
            i = isolate(text, i, grapheme_end(text, i))
    text.gaps[0] = text.gaps[text.size] = text.gaps[text.size + 1] = CUT


def join(text: Passage, start: int, end: int) -> None:
    for i in range(start + 1, end):
        text.gaps[i] = JOIN


def isolate(text: Passage, start: int, end: int) -> int:
    """Make exactly one word of these characters."""
    join(text, start, end)
    text.gaps[start] = text.gaps[end] = CUT
    return end


def grapheme_end(text: Passage, i: int) -> int:
    """The end of an extended grapheme cluster (Unicode annex 29); whitespace stands alone."""
    while text.kinds[i] == PREFIX and text.kinds[i + 1] != SPACE:
        i += 1
    base = text.kinds[i]
    i += 1
    if base == SPACE:
        return i
    if base == FLAG and text.kinds[i] == FLAG:
        i += 1
    while text.kinds[i] == MARK or (
        base == EMOJI and text.kinds[i] == EMOJI and text.codes[i - 1] == ZERO_WIDTH_JOINER
    ):
        i += 1
    return i


def mark_link(text: Passage, start: int) -> int:
    """A run such as …… or --- is one word. A lone mark waits for `loose_marks`."""
    end = start + 1
    while text.folded[end] == text.folded[start]:
        end += 1
    if end - start > 1 or text.kinds[end] == MARK:
        return isolate(text, start, grapheme_end(text, end - 1))
    text.has_loose_marks = True
    return end


def mark_syllables(text: Passage, start: int) -> int:
    """Kana and Hangul stay in one run, but a user's word may be found inside it."""
    i = start
    while text.kinds[i] == SYLLABLE or text.kinds[i] == PREFIX:
        end = grapheme_end(text, i)
        text.gaps[i] = BOUND
        join(text, i, end)
        i = end
    text.gaps[start] = text.gaps[i] = CUT
    return i


def is_alphanumeric(text: Passage, i: int) -> bool:
    if text.kinds[i] == DIGIT:
        return text.codes[i + 1] != EMOJI_STYLE and text.codes[i + 1] != KEYCAP
    return text.kinds[i] == LETTER


def run_end(text: Passage, i: int) -> int:
    while is_alphanumeric(text, i) or text.kinds[i] == MARK or is_small_digit(text.codes[i]):
        i += 1
    return i


def is_small_digit(code: int) -> bool:
    """As in H₂O and m²."""
    return code in (0xB2, 0xB3, 0xB9) or (0x2070 <= code <= 0x2089 and code & 15 <= 9)


def has_letter(text: Passage, start: int, end: int) -> bool:
    while start < end and text.kinds[start] != LETTER:
        start += 1
    return start < end


def mark_alphanumeric(text: Passage, start: int) -> int:
    """A number, a word in an alphabet, a code or an address: runs and the signs that link them."""
    end = run_end(text, start)
    letters = has_letter(text, start, end)
    dots = links = 0
    while text.kinds[end] > DIGIT:
        after = end + 1 + (text.codes[end] == ord(":") == text.codes[end + 1])  # fe80::1
        if not is_alphanumeric(text, after):
            break
        following = run_end(text, after)
        more_letters = has_letter(text, after, following)
        if text.codes[end] == ord(":") and (letters or more_letters or after > end + 1):
            if not (ends_in_code(text, start, end) and ends_in_code(text, after, following)):
                break
        elif letters or more_letters:
            if not links_letters(text, end, letters, dots, links):
                break
        elif not links_digits(text, start, end, following, links):
            break
        letters |= more_letters
        dots += text.folded[end] == ord(".")
        links += 1
        end = following

    address = url_end(text, start, end, dots, letters)
    if address > end:
        return isolate(text, start, grapheme_end(text, address - 1))
    address = mail_end(text, end)
    if address > end:
        return isolate(text, mail_start(text, start), address)
    if letters:
        return mark_word(text, start, end)
    return mark_number(text, start, end, links)


def ends_in_code(text: Passage, start: int, end: int) -> bool:
    """Is the last run hexadecimal, or partly digits, as in 00:1A:2B and 10:30am? Note:5 is not."""
    i, digits, hexadecimal = end, False, True
    while i > start and text.kinds[i - 1] in (DIGIT, LETTER):
        i -= 1
        digits |= text.kinds[i] == DIGIT
        hexadecimal &= ord("a") <= text.codes[i] | 0x20 <= ord("f")
    return digits or (hexadecimal and end - i in (2, 4))


def links_letters(text: Passage, i: int, after_letters: bool, dots: int, links: int) -> bool:
    """Is the sign at `i` inside a word or code, as in Node.js, COVID-19, AT&T and don't?"""
    sign = text.folded[i]
    if sign == ord("."):
        any_version = text.codes[i + 1] == ord("x") and text.kinds[i + 2] != LETTER
        return after_letters or text.kinds[i + 1] == DIGIT or any_version  # not 1.Introduction
    if sign == ord("+"):  # 1.2.3+build5 and 1e+5
        exponent = i > 1 and text.codes[i - 1] | 0x20 == ord("e") and text.kinds[i - 2] == DIGIT
        return dots > 1 or exponent
    if sign == ord("/"):  # SM-G991B/DS, but not a path or a choice
        is_suffix = text.codes[i + 1] <= ord("Z") and run_end(text, i + 1) - i <= 4
        return (
            links > dots
            and is_suffix
            and DIGIT in (text.kinds[i - 1], text.kinds[i - 2], text.kinds[i - 3])
        )
    if sign == ord("'") or sign == ord("’"):
        return text.kinds[i - 1] != DIGIT and text.kinds[i + 1] == LETTER
    if sign == ord(",") and not after_letters:
        return digit_count(text, i + 1) == 3 and has_digits_width(text, i)  # 1,500km
    return sign == ord("-") or sign == ord("_") or sign == ord("&")


def digit_count(text: Passage, start: int) -> int:
    end = start
    while text.kinds[end] == DIGIT:
        end += 1
    return end - start


def has_digits_width(text: Passage, i: int) -> bool:
    """A full-width comma or colon between half-width digits belongs to the sentence."""
    return text.codes[i] < 0x80 or text.codes[i + 1] >= 0x80


def links_digits(text: Passage, start: int, i: int, following: int, links: int) -> bool:
    """Is the sign at `i`, between digits, inside a number, date, time or serial number?"""
    sign = text.folded[i]
    if sign == ord(","):
        in_thousands = links == 0 if i - start <= 3 else links > 0 and text.folded[i - 4] == sign
        return following - i == 4 and in_thousands and has_digits_width(text, i)
    if sign == ord(":"):
        return has_digits_width(text, i)
    if sign == ord("-"):
        # 2031-04-17, 2031-04 and 010-12345678, but not the range 3-5.
        zero = text.codes[start] == ord("0") or text.codes[start] == ord("０")
        area_code = zero and links == 0 and i - start > 2
        repeated = text.folded[following] == sign and text.kinds[following + 1] == DIGIT
        before = i - 1
        while before > start and text.kinds[before] == DIGIT:
            before -= 1
        month = i - start == 4 and following - i == 3 and text.codes[start] <= ord("2")
        month &= text.codes[i + 1] == ord("0") or (
            text.codes[i + 1] == ord("1") and text.codes[i + 2] <= ord("2")
        )
        return month or area_code or repeated or text.folded[before] == sign
    return sign == ord(".") or sign == ord("/") or sign == ord("_")


def mark_word(text: Passage, start: int, end: int) -> int:
    if text.folded[end] == ord("+") == text.folded[end + 1]:
        return isolate(text, start, grapheme_end(text, end + 1))  # C++
    if (
        end - start > 2
        and text.folded[end] == ord(".") == text.folded[end - 2] == text.folded[start + 1]
    ):
        return isolate(text, start, grapheme_end(text, end))  # U.S.A.
    if end - start == 1 and text.folded[end] == ord("#") and text.kinds[end + 1] != DIGIT:
        return isolate(text, start, grapheme_end(text, end))  # C#
    if end - start > SHORT_WORD:
        return isolate(text, start, end)
    join(text, start, end)
    if start > 0 and text.kinds[start - 1] > NUMERAL:
        text.gaps[start] = CUT
    if text.kinds[end] > NUMERAL:
        text.gaps[end] = CUT
    return end


def mark_number(text: Passage, start: int, end: int, links: int) -> int:
    """The model decides whether 第3, -5, 1998年 and 3.5万 are single words."""
    if start > 0 and text.kinds[start - 1] != LINK:
        ordinal = text.kinds[start - 1] == NUMERAL or text.folded[start - 1] == ord("第")
        if not ordinal:
            text.gaps[start] = CUT
    if text.folded[end] == ord("%") or text.folded[end] == ord("‰"):
        end = grapheme_end(text, end)
        text.gaps[end] = CUT
    elif links > 0 and text.kinds[end] != NUMERAL and text.folded[end] != ord("℃"):
        text.gaps[end] = CUT
    join(text, start, end)
    return end
