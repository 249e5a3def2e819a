"""jieba's interface on segmenter's model: `import segmenter.jieba as jieba`."""

import logging
import re
import sys
from contextlib import suppress
from importlib import import_module

from segmenter.jieba import posseg
from segmenter.jieba.cutter import decoded as strdecode
from segmenter.jieba.tokenizer import Tokenizer, dt
from segmenter.pipeline.workers import Threads

__version__ = "0.42.1"  # of the interface, for programs that check
__all__ = [
    "DEFAULT_DICT",
    "DEFAULT_DICT_NAME",
    "Tokenizer",
    "add_word",
    "cut",
    "cut_for_search",
    "default_logger",
    "del_word",
    "disable_parallel",
    "dt",
    "enable_paddle",
    "enable_parallel",
    "get_DAG",
    "get_FREQ",
    "get_dict_file",
    "initialize",
    "install",
    "lcut",
    "lcut_for_search",
    "load_userdict",
    "posseg",
    "setLogLevel",
    "set_dictionary",
    "strdecode",
    "suggest_freq",
    "tokenize",
]

DEFAULT_DICT = None
DEFAULT_DICT_NAME = "dict.txt"  # no such file is here, so Sphinx loads nothing on top of the model
default_logger = logging.getLogger(__name__)

# For programs that split text as jieba does. Replacing them changes nothing here: they are
# replaced so that words may hold spaces and symbols, which they always may.
re_han_default = re.compile(r"([\u4e00-\u9fd5a-zA-Z0-9+#&._%-]+)")
re_skip_default = re.compile(r"(\r\n|\s)")
re_eng = re.compile("[a-zA-Z0-9]")
re_userdict = re.compile("^(.+?)( [0-9]+)?( [a-z]+)?$")

add_word = dt.add_word
cut = dt.cut
cut_for_search = dt.cut_for_search
del_word = dt.del_word
get_DAG = dt.get_DAG
get_dict_file = dt.get_dict_file
initialize = dt.initialize
lcut = dt.lcut
lcut_for_search = dt.lcut_for_search
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
suggest_freq = dt.suggest_freq
tokenize = dt.tokenize


def get_FREQ(k: str, d: int | None = None) -> int | None:
    return dt.FREQ.get(k, d)


def setLogLevel(log_level: int | str) -> None:
    """Nothing is logged, at any level."""


def enable_paddle() -> None:
    """There is one model, with or without `use_paddle`."""


def enable_parallel(processnum: int | None = None) -> None:
    """Cut the lines of a long text on this many threads; by default, on every core."""
    dt._jobs = Threads(processnum).count


def disable_parallel() -> None:
    dt._jobs = 1


def install() -> None:
    """From here on, `import jieba` gives this package. Call it before importing jieba's users."""
    import_module(f"{__name__}.analyse")
    with suppress(ImportError):  # it needs Whoosh
        import_module(f"{__name__}.analyse.analyzer")
    for name in list(sys.modules):
        if name.partition(".")[0] == "jieba":
            del sys.modules[name]
    for name, module in list(sys.modules.items()):
        if f"{name}.".startswith(f"{__name__}."):
            sys.modules["jieba" + name.removeprefix(__name__)] = module
