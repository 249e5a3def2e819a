cimport cython

from segmenter.text.passage cimport Passage
from segmenter.native.pointers cimport items
from segmenter.native.table cimport Table

@cython.final
cdef class Walk:
    cdef int[::1] symbols, starts
    cdef long long[::1] keys, entries
    cdef Py_ssize_t live

@cython.final
cdef class Trie:
    cdef readonly Table table

    @cython.locals(node='long long', children=int, i=Py_ssize_t)
    cpdef int insert(self, str word)
    @cython.locals(node='long long', children=int, nodes='int[::1]')
    cpdef insert_words(self, Passage text)
    cpdef long long child(self, long long entry, int symbol) noexcept nogil
    @cython.locals(entry='long long')
    cdef int find(self, const int[::1] symbols, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    @cython.locals(kept=Py_ssize_t)
    cdef void advance(self, Walk walk, Py_ssize_t length) noexcept nogil

cdef int child_bit(unsigned int symbol) noexcept nogil
