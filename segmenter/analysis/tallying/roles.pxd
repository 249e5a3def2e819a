cimport cython

from segmenter.analysis.tallying.tally cimport Key, Tally, normal_key
from segmenter.native.pointers cimport items
from segmenter.text.passage cimport Passage, Spans

@cython.final
cdef class Roles:
    cdef const unsigned char[::1] by_tag
    cdef const int[::1] normal
    cdef Py_ssize_t tags
    cdef Tally stop_words

    cdef Key key(self, Key key, Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    @cython.locals(has_letters=bint, is_listed=bint, is_surname=bint, role=int, i=Py_ssize_t)
    cdef int role(self, Passage text, Spans words, Py_ssize_t k) noexcept nogil
