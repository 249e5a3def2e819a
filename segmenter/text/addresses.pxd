cimport cython

from segmenter.text.passage cimport Passage

cdef bint is_plain(Passage text, Py_ssize_t i) noexcept nogil
@cython.locals(scheme=bint, host=bint, path=bint, query=bint, wide=bint)
cdef Py_ssize_t url_end(
    Passage text, Py_ssize_t start, Py_ssize_t end, Py_ssize_t dots, bint letters
) noexcept nogil
cdef bint may_end_url(int sign) noexcept nogil
cdef bint may_be_inside_url(int sign) noexcept nogil
@cython.locals(dotted=bint)
cdef Py_ssize_t mail_end(Passage text, Py_ssize_t at) noexcept nogil
cdef Py_ssize_t mail_start(Passage text, Py_ssize_t start) noexcept nogil
cdef bint is_mailbox_sign(int sign) noexcept nogil
