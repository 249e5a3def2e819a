cimport cython

from segmenter.text.passage cimport Passage, Spans
from segmenter.native.pointers cimport items, prefetch
from segmenter.native.table cimport Table
from segmenter.tags.features cimport TagFeatures, TagWindow

@cython.final
cdef class TagCells:
    cdef TagWindow window
    cdef int[::1] starts, tags, scores, back, totals, path, heads

@cython.final
cdef class Tagger:
    cdef readonly TagFeatures features
    cdef readonly Table keys
    cdef const short[::1] weights, transitions
    cdef readonly const short[::1] choice_tags
    cdef readonly const int[::1] choice_starts
    cdef readonly Py_ssize_t tags

    cdef void tag(
        self, Passage text, Spans words, TagCells cells, Py_ssize_t start, Py_ssize_t end
    ) noexcept nogil
    cdef Py_ssize_t prepare(
        self, Passage text, Spans words, TagCells cells,
        Py_ssize_t start, Py_ssize_t end, Py_ssize_t first,
    ) noexcept nogil
    @cython.locals(cell=Py_ssize_t, total=int, tag=Py_ssize_t, n=Py_ssize_t, c=Py_ssize_t)
    cdef void score(self, TagCells cells, Py_ssize_t count) noexcept nogil
    @cython.locals(total=int, best=int, winner=int)
    cdef void viterbi(self, TagCells cells, Py_ssize_t count, Py_ssize_t previous) noexcept nogil
