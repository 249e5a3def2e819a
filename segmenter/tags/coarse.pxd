cimport cython

from segmenter.native.pointers cimport items
from segmenter.tags.tagger cimport TagCells, Tagger
from segmenter.text.passage cimport Passage

@cython.final
cdef class Joiner:
    cdef readonly Tagger tagger
    cdef short outside
    cdef short[::1] tags
    cdef unsigned char[::1] roles, is_ending

    cdef void join(self, Passage text, TagCells cells) noexcept nogil
    @cython.locals(first=Py_ssize_t, count=Py_ssize_t, j=Py_ssize_t, k=Py_ssize_t)
    cdef Py_ssize_t find_last_names(self, Passage text, TagCells cells, Py_ssize_t end) noexcept nogil
    cdef int possible_roles(self, Passage text, Py_ssize_t k) noexcept nogil
    @cython.locals(first=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, begun=Py_ssize_t, is_name=bint, k=Py_ssize_t)
    cdef Py_ssize_t find_names(self, Passage text, TagCells cells, Py_ssize_t last) noexcept nogil

cdef bint may_join(Passage text, Py_ssize_t k) noexcept nogil
cdef bint fuse(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
@cython.locals(count=Py_ssize_t, length=int, tag=short)
cdef void join_terms(Passage text) noexcept nogil
cdef bint is_one_word(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
