cimport cython

from segmenter.text.passage cimport Passage, Spans

cdef object Token, new_tuple

@cython.final
cdef class Strings:
    cdef long long[::1] keys
    cdef list words, pairs, blanks
    cdef long long[BATCH] wanted
    cdef int[BATCH] slots, missing
    cdef Py_ssize_t misses

    @cython.locals(words=list, cached=list, count=Py_ssize_t, known=Py_ssize_t)
    cdef list word_list(self, str source, Passage text, Spans spans, Py_ssize_t first, Py_ssize_t last)
    @cython.locals(first='long long', second='long long', third='long long', start=Py_ssize_t)
    cdef inline long long key_of(self, Passage text, Spans spans, Py_ssize_t k) noexcept
    cdef inline new_word(self, str source, Passage text, Spans spans, Py_ssize_t k)
    @cython.locals(pair=tuple, pairs=list)
    cdef list pair_list(
        self, str source, Passage text, Spans spans, Py_ssize_t first, Py_ssize_t last, list names
    )
    @cython.locals(tokens=list, fields=list, arguments=tuple)
    cdef list token_list(self, str source, Passage text, Spans spans, list names)
    cdef list with_whitespace(self, str source, Passage text)

cdef Py_ssize_t slot_of(unsigned long long key) noexcept
