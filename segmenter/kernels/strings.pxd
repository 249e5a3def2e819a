cimport cython

from segmenter.kernels.passage cimport Passage, Spans

cdef unsigned long long ALL_BITS, GOLDEN
cdef int ADMITTED, CACHE_BITS
cdef object Token, new_tuple

@cython.final
cdef class Strings:
    cdef long long[::1] keys
    cdef list words, pairs
    cdef Py_ssize_t slot, misses

    @cython.locals(first='long long', second='long long', third='long long', key='long long', slot=Py_ssize_t)
    cdef inline object word(self, str source, Passage text, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(words=list)
    cdef list word_list(self, str source, Passage text, Spans spans, Py_ssize_t first, Py_ssize_t last)
    @cython.locals(pair=tuple, pairs=list)
    cdef list pair_list(
        self, str source, Passage text, Spans spans, Py_ssize_t first, Py_ssize_t last, list names
    )
    @cython.locals(tokens=list, fields=list, arguments=tuple)
    cdef list token_list(
        self, str source, Passage text, Spans spans, Py_ssize_t first, Py_ssize_t last,
        list names, Py_ssize_t origin,
    )
    cdef list with_whitespace(self, str source, Passage text)
