"""Find where URLs and e-mail addresses start and end, at either width."""

from __future__ import annotations

from segmenter.text.gaps import JOIN
from segmenter.text.kinds import DIGIT, LETTER, MARK
from segmenter.text.passage import Passage


def is_plain(text: Passage, i: int) -> bool:
    return text.kinds[i] == LETTER or text.kinds[i] == DIGIT


def url_end(text: Passage, start: int, end: int, dots: int, letters: bool) -> int:
    """Extend a scheme or a host name to the end of its URL; anything else keeps its `end`."""
    sign, following = text.folded[end], text.folded[end + 1]
    scheme = letters and sign == ord(":") and following == ord("/") == text.folded[end + 2]
    host = (dots > 0 and text.kinds[end - 1] == LETTER == text.kinds[end - 2]) or dots == 3
    port = end + 1
    while sign == ord(":") and text.kinds[port] == DIGIT:
        port += 1
    host |= letters and port > end + 2 and text.folded[port] == ord("/")  # localhost:8080/
    path = sign == ord("/") or (sign == ord(":") and text.kinds[end + 1] == DIGIT)
    query = (sign == ord("?") or sign == ord("#")) and text.kinds[end + 1] == LETTER
    wide = text.codes[start] >= 0xFF00
    if not (scheme or (host and (path or query) and (wide or text.codes[end] < 0x80))):
        return end

    i = last = end + 3 if scheme else end
    depth = 0
    while True:
        sign = text.folded[i]
        if is_plain(text, i) or text.kinds[i] == MARK:
            last = i + 1
        elif text.codes[i] >= 0x80 and (not wide or sign == ord(",")):
            return last
        elif sign == ord("(") or sign == ord("["):
            depth += 1
        elif (sign == ord(")") or sign == ord("]")) and depth > 0:
            depth -= 1
            last = i + 1
        elif may_end_url(sign):
            last = i + 1
        elif not may_be_inside_url(sign):
            return last
        i += 1


def may_end_url(sign: int) -> bool:
    return sign < 0x80 and sign in b"/=#%&+-_~$"


def may_be_inside_url(sign: int) -> bool:
    return sign < 0x80 and sign in b".,:;?!@*'"


def mail_end(text: Passage, at: int) -> int:
    """The end of the domain after an @, or `at` itself if there is no such thing."""
    if text.folded[at] != ord("@"):
        return at
    end, dotted, i = at, False, at + 1
    while is_plain(text, i):
        while is_plain(text, i) or text.kinds[i] == MARK:
            i += 1
        if dotted:
            end = i
        if text.folded[i] == ord("."):
            dotted = True
        elif text.folded[i] != ord("-"):
            break
        i += 1
    return end


def mail_start(text: Passage, start: int) -> int:
    """Take in the parts of a mailbox's name that come before a sign, as in ann+news@…."""
    i = start
    while i > 1 and is_mailbox_sign(text.folded[i - 1]) and is_plain(text, i - 2):
        i -= 1
        while i > 0 and is_plain(text, i - 1):
            i -= 1
        if i > 0 and text.folded[i - 1] == ord("@"):
            return start  # that was the domain of the address before
    return i if text.gaps[i] != JOIN else start


def is_mailbox_sign(sign: int) -> bool:
    return sign < 0x80 and sign in b".+-_%"
