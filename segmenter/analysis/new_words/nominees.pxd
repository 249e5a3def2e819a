cimport cython

from segmenter.analysis.tallying.roles cimport Roles
from segmenter.analysis.tallying.tally cimport Key, Tally
from segmenter.native.pointers cimport items
from segmenter.text.passage cimport Passage, Spans

@cython.locals(
    tally=Tally, role_of='unsigned char[::1]', key=Key, cuts=int, nominal=bint,
    began=bint, goes_on=bint, is_nested=bint, is_noun=bint,
    first=Py_ssize_t, k=Py_ssize_t,
)
cpdef Tally nominate(Passage text, Spans words, Roles roles)
cdef bint is_chinese(Passage text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
