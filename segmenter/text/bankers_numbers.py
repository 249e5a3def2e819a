"""Keep a number in bankers' characters whole, as 柒仟捌佰玖拾 on a cheque."""

from __future__ import annotations

from segmenter.native.buffers import items
from segmenter.text.gaps import JOIN
from segmenter.text.passage import Passage


def mark_bankers_numbers(text: Passage) -> None:
    folded, has_units = items(text.folded), False
    for i in range(text.size):  # few texts have any, and this loop is vectorised
        has_units |= is_unit(folded[i])
    i = 0
    while has_units and i < text.size:
        i = join_number(text, i) if is_unit(folded[i]) else i + 1


def is_unit(code: int) -> bool:
    return (code == ord("拾")) | (code == ord("佰")) | (code == ord("仟"))


def is_digit(code: int) -> bool:
    return code in (
        ord("壹"),
        ord("贰"),
        ord("叁"),
        ord("参"),  # as Taiwan writes it
        ord("肆"),
        ord("伍"),
        ord("陆"),
        ord("柒"),
        ord("捌"),
        ord("玖"),
    )


def is_group(code: int) -> bool:
    return code in (ord("万"), ord("亿"), ord("零"))


def continues_number(text: Passage, i: int, neighbour: int) -> bool:
    if is_digit(text.folded[i]):
        return not is_digit(text.folded[neighbour])
    return is_unit(text.folded[i]) or is_group(text.folded[i])


def join_number(text: Passage, unit: int) -> int:
    """Join the number whose first unit is at `unit`, and give its end.

    Some of these characters are also everyday ones: 队伍拾起 holds no number.
    """
    start, end = unit, unit + 1
    while start > 0 and continues_number(text, start - 1, start):
        start -= 1
    while is_group(text.folded[start]):
        start += 1
    while continues_number(text, end, end - 1):
        end += 1
    end -= text.folded[end - 1] == ord("零")  # 伍拾零钱
    is_also_a_word = text.folded[start] in (ord("参"), ord("肆"), ord("伍"), ord("陆"), ord("拾"))
    if end - start > 1 + is_also_a_word:
        for i in range(start + 1, end):
            text.gaps[i] = JOIN
    return end
