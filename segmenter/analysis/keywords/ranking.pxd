cimport cython

from segmenter.analysis.keywords.phrases cimport Run, Weigher
from segmenter.analysis.tallying.tally cimport Tally, normal_key
from segmenter.native.pointers cimport items
from segmenter.text.passage cimport Passage, Spans

@cython.final
cdef class Ranker:
    cdef readonly Weigher weigher
    cdef Run run
    cdef Tally candidates, chosen
    cdef int[::1] heap, parts

    cpdef list best_of_all(self, Tally tally, Py_ssize_t top, Py_ssize_t words)
    cpdef list best_of_each(self, Passage text, Spans words, long long[::1] ends, Py_ssize_t top)
    @cython.locals(row=Py_ssize_t)
    cdef list results(self)
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t)
    cdef int choose_for_each(
        self, Passage text, Spans words, long long[::1] ends, Py_ssize_t top
    ) except -1 nogil
    @cython.locals(at=Py_ssize_t)
    cdef int choose(self, Tally tally, Py_ssize_t top, Py_ssize_t words) except -1 nogil
    @cython.locals(child=Py_ssize_t)
    cdef void sink(self, Tally tally, Py_ssize_t row, Py_ssize_t at, Py_ssize_t size) noexcept nogil
    @cython.locals(k=Py_ssize_t)
    cdef void complete_terms(self, Tally tally) noexcept nogil
    @cython.locals(limit=int)
    cdef bint claim(self, Tally tally, Py_ssize_t row) noexcept nogil
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, count=Py_ssize_t)
    cdef Py_ssize_t list_parts(self, Tally tally, Py_ssize_t row) noexcept nogil

cdef bint precedes(Tally tally, Py_ssize_t row, Py_ssize_t other) noexcept nogil
cdef bint inside_latin(const int* codes, const int* normal, Py_ssize_t gap) noexcept nogil
