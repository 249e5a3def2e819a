cimport cython

from segmenter.text.passage cimport Passage
from segmenter.native.pointers cimport items
from segmenter.tags.tagger cimport Tagger, TagCells
from segmenter.words.features cimport Window, WordFeatures
from segmenter.words.viterbi cimport WordViterbi

@cython.final
cdef class Weights:
    cdef readonly short[::1] current
    cdef readonly long long[::1] weighted_changes
    cdef readonly long long steps
    cdef Py_ssize_t frozen

    cdef inline void change(self, Py_ssize_t index, int amount) noexcept nogil
    cdef grow(self, Py_ssize_t size)

@cython.final
cdef class Dropout:
    cdef long long threshold, state

    cdef inline int apply(self, int row) noexcept nogil

@cython.locals(window=Window)
cpdef extract_rows(WordFeatures features, Passage text, Py_ssize_t start, Py_ssize_t end, int[::1] out)

@cython.final
cdef class WordPerceptron:
    cdef Weights weights
    cdef const int[::1] rows, starts, likeness
    cdef const unsigned char[::1] cuts
    cdef int margin
    cdef Dropout dropout
    cdef WordViterbi best
    cdef int[::1] visible
    cdef Window window
    cdef unsigned char[::1] gaps

    cpdef epoch(self, const int[::1] order)
    @cython.locals(first=Py_ssize_t)
    cdef void decode(self, Py_ssize_t start, Py_ssize_t size) noexcept nogil
    cdef void score(self, Py_ssize_t start, Py_ssize_t first, Py_ssize_t count) noexcept nogil
    @cython.locals(row=Py_ssize_t)
    cdef void update(self, Py_ssize_t start, Py_ssize_t size) noexcept nogil

cdef int move_at(const unsigned char* cuts, Py_ssize_t start, Py_ssize_t i) noexcept nogil

@cython.final
cdef class TagPerceptron:
    cdef Tagger tagger
    cdef Weights weights, transitions
    cdef Passage text
    cdef const short[::1] gold
    cdef const int[::1] starts
    cdef int step, margin
    cdef Dropout dropout
    cdef TagCells cells

    @cython.locals(first=Py_ssize_t)
    cpdef epoch(self, const int[::1] order)
    cdef Py_ssize_t room(self) noexcept nogil
    cdef bint is_full(self) noexcept nogil
    cdef grow(self)
    cdef Py_ssize_t decode(
        self, Py_ssize_t start, Py_ssize_t end, Py_ssize_t first, Py_ssize_t previous
    ) noexcept nogil
    @cython.locals(is_new=bint)
    cdef void update(self, Py_ssize_t first, Py_ssize_t count, Py_ssize_t previous) noexcept nogil
    cdef bint allows(self, Py_ssize_t j, int tag) noexcept nogil
