cimport cython

from segmenter.native.objects cimport as_named, new_list, prefetch_item, prefetch_place, put
from segmenter.native.pointers cimport items, prefetch
from segmenter.text.passage cimport Passage, Spans

cdef object Token

@cython.final
cdef class Strings:
    cdef long long[::1] keys
    cdef list kept
    cdef long long[BATCH] wanted
    cdef int[BATCH] slots
    cdef Py_ssize_t misses

    cdef list word_list(self, str source, Passage text, Spans spans, Py_ssize_t first, Py_ssize_t last)
    cdef list pair_list(
        self, str source, Passage text, Spans spans, Py_ssize_t first, Py_ssize_t last, list names
    )
    @cython.locals(result=list, kept=list, size=Py_ssize_t)
    cdef list gather(
        self, str source, Passage text, Spans spans, Py_ssize_t first, Py_ssize_t last, list names
    )
    cdef inline void look_up(
        self, Passage text, Spans spans, Py_ssize_t first, Py_ssize_t size, bint tagged
    ) noexcept
    cdef make(self, str source, Passage text, Spans spans, Py_ssize_t k, list names)
    cdef list token_list(self, str source, Passage text, Spans spans, list names)
    cdef list with_whitespace(self, str source, Passage text)

cdef tag_of(tuple pair)
@cython.locals(
    first='long long', second='long long', third='long long', tag='long long', key='long long',
    is_unkept='long long', start=Py_ssize_t,
)
cdef long long key_of(Passage text, Spans spans, Py_ssize_t k, bint tagged) noexcept
cdef Py_ssize_t slot_of(unsigned long long key) noexcept
