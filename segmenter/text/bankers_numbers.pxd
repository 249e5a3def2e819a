cimport cython

from segmenter.native.pointers cimport items
from segmenter.text.passage cimport Passage

@cython.locals(has_units=int, i=Py_ssize_t)
cdef void mark_bankers_numbers(Passage text) noexcept nogil
cdef bint is_unit(int code) noexcept nogil
cdef bint is_digit(int code) noexcept nogil
cdef bint is_group(int code) noexcept nogil
cdef bint continues_number(Passage text, Py_ssize_t i, Py_ssize_t neighbour) noexcept nogil
@cython.locals(start=Py_ssize_t, end=Py_ssize_t, is_also_a_word=bint)
cdef Py_ssize_t join_number(Passage text, Py_ssize_t unit) noexcept nogil
