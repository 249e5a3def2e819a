cimport cython

from segmenter.native.pointers cimport items
from segmenter.native.trie cimport Trie
from segmenter.text.passage cimport Passage, Spans

@cython.final
cdef class Sieve:
    cdef bint by_tag, by_spelling, fold
    cdef const unsigned char[::1] kept_tags
    cdef const int[::1] normal
    cdef unsigned char[::1] stops
    cdef Trie trie

    @cython.locals(kept=Py_ssize_t)
    cpdef void sift(self, Passage text, Spans words)
    @cython.locals(is_run=bint)
    cdef bint is_stop_word(self, Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    @cython.locals(entry='long long')
    cdef bint is_listed(self, const int* codes, Py_ssize_t start, Py_ssize_t end) noexcept nogil
