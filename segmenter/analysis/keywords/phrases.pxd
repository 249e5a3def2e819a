cimport cython

from segmenter.analysis.tallying.roles cimport Roles
from segmenter.analysis.tallying.tally cimport Tally
from segmenter.native.pointers cimport items
from segmenter.text.passage cimport Passage, Spans

@cython.final
cdef class Run:
    cdef Py_ssize_t start
    cdef int[RING] roles
    cdef double[RING] idfs

@cython.final
cdef class Weigher:
    cdef readonly Roles roles
    cdef Tally idf
    cdef Py_ssize_t longest
    cdef double[::1] shapes
    cdef double rare, full_length, verb, unfinished, nested, prominent

    @cython.locals(tally=Tally, run=Run)
    cpdef Tally weigh_all(self, Passage text, Spans words)
    @cython.locals(joins=bint, role=int, k=Py_ssize_t, body=Py_ssize_t, closing=Py_ssize_t)
    cdef int weigh(
        self, Passage text, Spans words, Py_ssize_t first, Py_ssize_t last, Run run, Tally to
    ) except -1 nogil
    cdef double idf_of(self, Passage text, Spans words, Py_ssize_t k) noexcept nogil
    @cython.locals(began=bint, first=Py_ssize_t, count=Py_ssize_t, length=double, weight=double)
    cdef int add_ending(
        self, Passage text, Spans words, Run run, Py_ssize_t last, bint goes_on, double factor, Tally to
    ) except -1 nogil

cdef bint ends_sentence(Passage text, Spans words, Py_ssize_t k) noexcept nogil
