cimport cython

from segmenter.text.passage cimport Passage
from segmenter.native.pointers cimport items
from segmenter.words.features cimport Window, WordFeatures
from segmenter.words.viterbi cimport WordLattice

@cython.final
cdef class Cutter:
    cdef readonly WordFeatures features

    cdef void cut(self, Passage text, Window window, WordLattice lattice) noexcept nogil
    cdef Py_ssize_t score(
        self, Passage text, Window window, Py_ssize_t start, Py_ssize_t end, Py_ssize_t first
    ) noexcept nogil
    @cython.locals(scores='short[::1]')
    cdef object all_scores(self, Passage text, Window window)

cdef bint has_free_gap(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
