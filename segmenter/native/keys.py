"""How values are packed and hashed into 64-bit keys."""

from typing import Any

# Hashing: multiply by 2**64 over the golden ratio.
GOLDEN = 0x9E3779B97F4A7C15
ALL_BITS = 0xFFFFFFFFFFFFFFFF

CODE_BITS = 21  # enough for any code point
CODE_MASK = (1 << CODE_BITS) - 1


def pair_key(first: Any, code: Any) -> Any:
    """One key for a number and a code point, or for arrays of them."""
    return first << CODE_BITS | code


def split_key(key: Any) -> tuple[Any, Any]:
    return key >> CODE_BITS, key & CODE_MASK
