cimport cython

from segmenter.text.passage cimport Passage, Spans
from segmenter.native.pointers cimport items
from segmenter.native.trie cimport Trie, Walk

cdef class Matches:
    cdef Walk walk
    cdef int[::1] lengths, nodes

@cython.final
cdef class UserTrie:
    cdef Trie trie
    cdef int[::1] patterns
    cdef short[::1] tags
    cdef bytes storage
    cdef const unsigned char[::1] gaps
    cdef dict offsets
    cdef bint has_tags

    @cython.locals(patterns='int[::1]', tags='short[::1]')
    cpdef void add(self, str word, bytes pattern, int tag)
    cdef void mark_gaps(self, Passage text, Matches matches) noexcept nogil
    @cython.locals(found=int)
    cdef void match(self, Passage text, Matches matches, Py_ssize_t first, Py_ssize_t count) noexcept nogil
    cdef void apply(self, Passage text, Py_ssize_t start, Py_ssize_t length, Py_ssize_t pattern) noexcept nogil
    cdef bint is_word(self, int node) noexcept nogil
    cdef void pin_tags(self, Passage text, Spans words) noexcept nogil
