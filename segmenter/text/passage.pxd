cimport cython

from segmenter.native.pointers cimport items

@cython.final
cdef class Spans:
    cdef readonly int[::1] starts, ends
    cdef readonly short[::1] tags
    cdef readonly Py_ssize_t count

    cdef int append(self, Py_ssize_t start, Py_ssize_t end, int tag) except -1 nogil
    cdef void grow(self)
    cpdef void clear_tags(self) noexcept nogil

@cython.final
cdef class Passage:
    cdef const unsigned char[::1] kind_of
    cdef const int[::1] fold_of
    cdef readonly Py_ssize_t room, size
    cdef readonly int[::1] codes, folded
    cdef readonly unsigned char[::1] kinds, gaps
    cdef readonly Spans words

    @cython.locals(i=Py_ssize_t)
    cpdef void load(self, str text)
    cdef void classify(self) noexcept nogil
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t)
    cpdef split_into(self, list words)
    cpdef void split_at_whitespace(self) noexcept nogil
    cdef Py_ssize_t chunk_end(self, Py_ssize_t start) noexcept nogil
    @cython.locals(count=Py_ssize_t, start=Py_ssize_t, cut=bint)
    cdef void collect_words(self) noexcept nogil
    cdef Py_ssize_t line_end(self, Py_ssize_t word) noexcept nogil
