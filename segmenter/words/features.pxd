cimport cython

from segmenter.words.dictionary cimport Dictionary, Lookup
from segmenter.text.passage cimport Passage
from segmenter.native.pointers cimport items

@cython.final
cdef class Window:
    cdef Lookup found
    cdef int[320] symbols, kinds
    cdef int[12 * 256] rows
    cdef short[8 * 256] scores

    @cython.locals(total='short[8]', row=Py_ssize_t, k=Py_ssize_t, move=Py_ssize_t)
    cdef void add_up(self, const short* weights, Py_ssize_t count) noexcept nogil

@cython.final
cdef class WordFeatures:
    cdef readonly Dictionary dictionary
    cdef const short[::1] weights
    cdef int weighted, pair_rows

    cdef Py_ssize_t extract(
        self, Passage text, Window window, Py_ssize_t start, Py_ssize_t end, Py_ssize_t first
    ) noexcept nogil
    @cython.locals(repeats=int, kinds=int, row=int, k=int)
    cdef inline void write_characters(self, Window window, Py_ssize_t first, Py_ssize_t count) noexcept nogil
    @cython.locals(lengths=int, in_corpus=int, ahead=int)
    cdef inline void write_words(self, Window window, Py_ssize_t first, Py_ssize_t count) noexcept nogil
