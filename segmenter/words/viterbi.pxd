cimport cython

from segmenter.native.pointers cimport items

cdef bint allows(int gap, int label) noexcept nogil

@cython.final
cdef class WordViterbi:
    cdef unsigned char[::1] back
    cdef Py_ssize_t origin
    cdef long long[GAP_KINDS * LABELS] penalties
    cdef unsigned long long middle, end, begin, single

    cdef void reset(self, Py_ssize_t origin) noexcept nogil
    @cython.locals(bits='unsigned int', gap=Py_ssize_t)
    cdef void advance(
        self, const short* scores, Py_ssize_t at, const unsigned char* gaps, Py_ssize_t first,
        Py_ssize_t count,
    ) noexcept nogil
    cdef inline Py_ssize_t label_before(self, Py_ssize_t position, Py_ssize_t label) noexcept nogil
    @cython.locals(label=Py_ssize_t, i=Py_ssize_t)
    cdef void trace_back(self, unsigned char* gaps, Py_ssize_t end) noexcept nogil
