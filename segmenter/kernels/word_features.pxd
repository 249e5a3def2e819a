cimport cython

from segmenter.kernels.passage cimport Passage
from segmenter.kernels.trie cimport Trie, Walk

cdef int CORPUS_GRADE, SPACE, FEATURES, WINDOW, LONGEST_WORD, EDGE, PATTERN, LENGTHS, GRADES, CHARACTERS

@cython.final
cdef class Window:
    cdef Walk walk
    cdef int[::1] kinds, characters, pairs, starting, crossing, ending, rows
    cdef short[::1] scores

@cython.final
cdef class WordFeatures:
    cdef readonly Trie trie
    cdef readonly const unsigned char[::1] grades
    cdef int[::1] node_of
    cdef Py_ssize_t characters, weighted
    cdef int pair_rows

    @cython.locals(node=int)
    cpdef int node(self, str folded)
    cdef Py_ssize_t extract(
        self, Passage text, Window window, Py_ssize_t start, Py_ssize_t end, Py_ssize_t first
    ) noexcept nogil
    @cython.locals(node='long long')
    cdef void find_pairs(self, Window window, Py_ssize_t size) noexcept nogil
    @cython.locals(word=int, mask=int, length=int)
    cdef void find_words(self, Window window, Py_ssize_t size) noexcept nogil
    @cython.locals(repeats=int, lengths=int, in_corpus=int, ahead=int)
    cdef inline void write_rows(self, Window window, Py_ssize_t j, Py_ssize_t out) noexcept nogil

@cython.locals(total='short[8]', row=Py_ssize_t)
cdef void sum_rows(
    const short[::1] weights, const int[::1] rows, short[::1] scores, Py_ssize_t count
) noexcept nogil
