cimport cython

from segmenter.native.pointers cimport items, prefetch
from segmenter.native.trie cimport Trie, Walk
from segmenter.text.alphabet cimport Alphabet
from segmenter.text.passage cimport Passage, Spans

@cython.final
cdef class Matches:
    cdef Walk walk
    cdef int[::1] lengths, nodes

@cython.final
cdef class UserTrie:
    cdef Alphabet alphabet
    cdef Trie trie
    cdef long long[::1] firsts
    cdef unsigned char[::1] roles
    cdef short[::1] tags
    cdef int[::1] patterns, spelled
    cdef bytes storage
    cdef const unsigned char[::1] gaps
    cdef dict offsets
    cdef bint has_tags

    @cython.locals(roles='unsigned char[::1]', tags='short[::1]', patterns='int[::1]', i=Py_ssize_t)
    cpdef int node(self, str word)
    @cython.locals(entry='long long', i=Py_ssize_t)
    cpdef int find(self, str word)
    @cython.locals(is_chinese=bint, i=Py_ssize_t)
    cpdef bint can_weigh(self, str word)
    cpdef void set(self, int node, int role, bytes pattern, int tag)
    @cython.locals(first=Py_ssize_t, forced_to=Py_ssize_t)
    cdef void mark(self, Passage text, Matches matches) noexcept nogil
    @cython.locals(role=int, bit='unsigned int', length='long long')
    cdef void match(self, Passage text, Matches matches, Py_ssize_t first, Py_ssize_t count) noexcept nogil
    cdef inline int symbol(self, Passage text, Py_ssize_t i) noexcept nogil
    @cython.locals(entry='long long')
    cdef int node_at(self, Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef void apply(self, Passage text, Py_ssize_t start, Py_ssize_t length, int node) noexcept nogil
    @cython.locals(limit=Py_ssize_t, length=Py_ssize_t, start=Py_ssize_t)
    cdef void split_barred(self, Passage text) noexcept nogil
    cdef void pin_tags(self, Passage text, Spans words) noexcept nogil
