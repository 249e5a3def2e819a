cimport cython

from segmenter.native.pointers cimport items
from segmenter.text.passage cimport Passage
from segmenter.words.features cimport Window
from segmenter.words.viterbi cimport WordViterbi

@cython.final
cdef class Evidence:
    cdef WordViterbi inside
    cdef unsigned long long[PENDING] offers
    cdef int[PENDING] routes
    cdef unsigned char[::1] taken

    cdef void advance(
        self, WordViterbi best, Window window, Passage text, Py_ssize_t first, Py_ssize_t count, int bonus
    ) noexcept nogil
    @cython.locals(lengths='unsigned int')
    cdef void offer(
        self, WordViterbi best, Window window, Passage text, Py_ssize_t start, Py_ssize_t at, int bonus
    ) noexcept nogil
    @cython.locals(position=Py_ssize_t)
    cdef void keep(
        self, Py_ssize_t start, Py_ssize_t last, Py_ssize_t label, unsigned long long score
    ) noexcept nogil
    cdef unsigned long long settle(self, size_t here, unsigned long long score) noexcept nogil
    @cython.locals(route=Py_ssize_t, label=Py_ssize_t, position=Py_ssize_t, i=Py_ssize_t)
    cdef void trace_back(self, WordViterbi best, Passage text, Py_ssize_t end) noexcept nogil

cdef size_t place(Py_ssize_t position, Py_ssize_t label) noexcept nogil
