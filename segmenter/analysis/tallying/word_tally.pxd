cimport cython

from segmenter.analysis.tallying.tally cimport Tally, extended
from segmenter.native.pointers cimport items
from segmenter.text.passage cimport Passage, Spans

@cython.locals(tally=Tally, document=Py_ssize_t, tag=int, i=Py_ssize_t)
cpdef Tally tally_words(Passage text, Spans words, const long long[::1] ends, bint by_tag)
