cimport cython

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

    @cython.locals(children=int)
    cdef int insert(self, const int[::1] symbols, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(nodes='int[::1]')
    cpdef insert_all(self, const int[::1] symbols, const int[::1] ends)
    cpdef long long child(self, long long entry, int symbol) noexcept nogil
    @cython.locals(kept=Py_ssize_t)
    cdef void advance(self, Walk walk, Py_ssize_t length) noexcept nogil

cdef long long key_of(long long entry, int symbol) noexcept nogil
cdef int child_bit(unsigned int symbol) noexcept nogil
