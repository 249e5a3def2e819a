cimport cython

from segmenter.kernels.passage cimport Passage
from segmenter.kernels.table cimport Table

cdef class Walk:
    cdef int[::1] symbols, starts, nodes
    cdef long long[::1] keys
    cdef Py_ssize_t live

@cython.final
cdef class Trie:
    cdef readonly Table table
    cdef int[::1] children

    cdef void link(self, long long key) noexcept nogil
    @cython.locals(old='int[::1]')
    cdef void reserve(self, Py_ssize_t more)
    @cython.locals(node=int)
    cpdef int insert(self, str word)
    @cython.locals(node=int, nodes='int[::1]')
    cpdef insert_words(self, Passage text)
    cdef inline int extend(self, long long node, long long symbol) noexcept nogil
    cpdef int child(self, long long node, unsigned int symbol) noexcept nogil
    cdef int find(self, const int[::1] symbols, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    @cython.locals(node='long long', symbol='unsigned int', kept=Py_ssize_t)
    cdef void advance(self, Walk walk, Py_ssize_t length) noexcept nogil
