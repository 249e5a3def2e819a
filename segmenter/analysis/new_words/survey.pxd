cimport cython

from segmenter.native.trie cimport Trie
from segmenter.text.passage cimport Passage
from segmenter.words.posteriors cimport Posteriors

@cython.final
cdef class Survey:
    cdef Trie trie
    cdef int[::1] numbers
    cdef double[::1] sums

    @cython.locals(entry='long long', start=Py_ssize_t, end=Py_ssize_t)
    cpdef add(self, Passage text, Posteriors lattice)
    @cython.locals(at=Py_ssize_t, begins=double, ends=double)
    cdef void note(
        self, Py_ssize_t number, Passage text, Posteriors lattice, Py_ssize_t start, Py_ssize_t end
    ) noexcept nogil
    @cython.locals(at=Py_ssize_t, neighbour=double)
    cpdef tuple findings(self, Py_ssize_t number)

@cython.locals(before=int, move=int, i=Py_ssize_t)
cdef double word_probability(Posteriors lattice, Py_ssize_t start, Py_ssize_t end) noexcept nogil
