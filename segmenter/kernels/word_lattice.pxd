cimport cython

cdef int CUT, JOIN
cdef long long NEVER

@cython.final
cdef class WordLattice:
    cdef unsigned char[::1] back
    cdef long long middle, end, begin, single

    cdef void reset(self) noexcept nogil
    @cython.locals(if_joined='long long', if_cut='long long')
    cdef void advance(
        self, const short[::1] scores, const unsigned char[::1] gaps, Py_ssize_t first, Py_ssize_t count
    ) noexcept nogil
    cdef void trace_back(self, unsigned char[::1] gaps, Py_ssize_t start, Py_ssize_t end) noexcept nogil
