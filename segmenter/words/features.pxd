cimport cython

from segmenter.native.pointers cimport items, prefetch
from segmenter.text.passage cimport Passage
from segmenter.words.dictionary cimport Dictionary, Lookup

@cython.final
cdef class Window:
    cdef Lookup found
    cdef Py_ssize_t offset
    cdef int[ROOM] symbols, kinds
    cdef int[FEATURES * WINDOW] rows
    cdef short[MOVES * WINDOW] scores

    cdef inline void set_row(self, Py_ssize_t feature, Py_ssize_t i, int row) noexcept nogil
    @cython.locals(total='short[MOVES]', row=Py_ssize_t, k=Py_ssize_t, move=Py_ssize_t, wrapped=short)
    cdef void add_up(self, const short* weights, Py_ssize_t count) noexcept nogil
    cdef void list_words(self, Passage text, Py_ssize_t first, Py_ssize_t count) noexcept nogil

@cython.final
cdef class WordFeatures:
    cdef readonly Dictionary dictionary
    cdef const short[::1] weights
    cdef int weighted, pair_rows

    cdef Py_ssize_t extract(
        self, Passage text, Window window, Py_ssize_t start, Py_ssize_t end, Py_ssize_t first
    ) noexcept nogil
    @cython.locals(repeats=int, row=int, place=int, has_row=int)
    cdef inline void write_characters(self, Window window, Py_ssize_t first, Py_ssize_t count) noexcept nogil
    cdef inline void write_words(self, Window window, Py_ssize_t first, Py_ssize_t count) noexcept nogil

cdef int triple(int first, int second, int third) noexcept nogil
