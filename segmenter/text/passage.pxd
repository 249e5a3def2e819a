cimport cython

from segmenter.native.pointers cimport items
from segmenter.text.alphabet cimport Alphabet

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
    cdef readonly Py_ssize_t room, size
    cdef readonly int[::1] codes, folded
    cdef readonly unsigned char[::1] kinds, gaps
    cdef readonly unsigned short[::1] known, terms
    cdef readonly unsigned int[::1] entries, barred
    cdef readonly bint has_user_words, has_loose_marks
    cdef readonly Spans words

    @cython.locals(i=Py_ssize_t)
    cpdef void load(self, str text)
    cpdef void classify(self, Alphabet alphabet) noexcept nogil
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t)
    cpdef split_into(self, list words)
    cpdef void split_at_whitespace(self) noexcept nogil
    cdef Py_ssize_t chunk_end(self, Py_ssize_t start) noexcept nogil
    @cython.locals(count=Py_ssize_t, start=Py_ssize_t, cut=Py_ssize_t)
    cdef void collect_words(self) noexcept nogil
    cdef Py_ssize_t line_end(self, Py_ssize_t word) noexcept nogil
