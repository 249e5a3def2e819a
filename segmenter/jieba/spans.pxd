cimport cython

from segmenter.text.passage cimport Passage, Spans
from segmenter.words.search cimport lengths_from

@cython.locals(words=Spans, spaces=Py_ssize_t, count=Py_ssize_t, done=Py_ssize_t, k=Py_ssize_t)
cdef bint add_whitespace(Passage text) except -1
cdef int add_units(Passage text, Spans out, Py_ssize_t start, Py_ssize_t end) except -1
@cython.locals(end=Py_ssize_t)
cdef Py_ssize_t unit_end(Passage text, Py_ssize_t start) noexcept
@cython.locals(lengths='unsigned int', covered=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t)
cdef int list_every_word(Passage text, Spans out) except -1
