cimport cython

from segmenter.text.passage cimport Passage, Spans

@cython.locals(
    lengths='unsigned int', start=Py_ssize_t, end=Py_ssize_t, first=Py_ssize_t, part_end=Py_ssize_t
)
cdef int add_search_words(Passage text, Spans out) except -1 nogil
@cython.locals(is_whole_words=bint)
cdef int add_words_from(
    Passage text, Spans out, Py_ssize_t first, unsigned int lengths, Py_ssize_t start, Py_ssize_t end
) except -1 nogil
@cython.locals(lengths='unsigned int', rest='unsigned int', length=int)
cdef unsigned int lengths_from(Passage text, Py_ssize_t start) noexcept nogil
cdef Py_ssize_t end_of_part(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
@cython.locals(in_number=bint)
cdef int script(Passage text, Py_ssize_t i) noexcept nogil
