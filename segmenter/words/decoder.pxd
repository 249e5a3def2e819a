cimport cython

from segmenter.native.pointers cimport items
from segmenter.text.passage cimport Passage
from segmenter.words.evidence cimport Evidence
from segmenter.words.features cimport Window, WordFeatures
from segmenter.words.viterbi cimport WordViterbi

@cython.final
cdef class WordScratch:
    cdef Window window
    cdef WordViterbi best
    cdef Evidence evidence

@cython.final
cdef class WordDecoder:
    cdef readonly WordFeatures features
    cdef readonly double scale
    cdef readonly int bonus

    cdef void cut(self, Passage text, WordScratch scratch, bint lists_words) noexcept nogil
    cdef void cut_run(
        self, Passage text, WordScratch scratch, Py_ssize_t start, Py_ssize_t end, bint lists_words
    ) noexcept nogil
    cdef Py_ssize_t score(
        self, Passage text, Window window, Py_ssize_t start, Py_ssize_t end, Py_ssize_t first
    ) noexcept nogil
    cdef void all_scores(self, Passage text, Window window, short* scores) noexcept nogil

cdef bint has_free_gap(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
