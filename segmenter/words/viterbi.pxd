cimport cython

from segmenter.native.pointers cimport items
from segmenter.words.features cimport Window

@cython.final
cdef class WordLattice:
    cdef unsigned char[::1] back
    cdef long long[8] if_joined, if_cut
    cdef unsigned long long middle, end, begin, single

    cdef void reset(self) noexcept nogil
    @cython.locals(bits='unsigned int')
    cdef void advance(
        self, Window window, const unsigned char* gaps, Py_ssize_t first, Py_ssize_t count
    ) noexcept nogil
    @cython.locals(label=Py_ssize_t, i=Py_ssize_t)
    cdef void trace_back(self, unsigned char* gaps, Py_ssize_t start, Py_ssize_t end) noexcept nogil
