cimport cython

from segmenter.native.pointers cimport items

@cython.final
cdef class Alphabet:
    cdef readonly object folding
    cdef const unsigned char[::1] kind_of
    cdef const int[::1] fold_of

    @cython.locals(folding=int)
    cdef inline int fold_by_kind(self, int code, unsigned int kind) noexcept nogil
    cdef inline int folded(self, int code) noexcept nogil
    cdef void classify(
        self, const int* codes, Py_ssize_t size, int* folded, unsigned char* kinds
    ) noexcept nogil
    cdef int spelling(self, int code) noexcept nogil
    @cython.locals(codes='int[::1]', i=Py_ssize_t)
    cpdef str fold(self, str text)
