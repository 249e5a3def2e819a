cimport cython

from segmenter.native.pointers cimport items
from segmenter.text.passage cimport Passage, Spans

@cython.locals(characters=Py_ssize_t)
cpdef Py_ssize_t most_bytes(Spans words) noexcept nogil
@cython.locals(k=Py_ssize_t, n=Py_ssize_t, end=Py_ssize_t, row=Py_ssize_t)
cpdef Py_ssize_t put_lists(
    Passage text, Spans words, const long long[::1] lengths, int[::1] rows, int[::1] offsets,
    unsigned char[::1] data,
)
cdef Py_ssize_t put_text(
    const int* codes, Py_ssize_t start, Py_ssize_t end, unsigned char* out, Py_ssize_t n
) noexcept nogil
cdef Py_ssize_t put_character(int code, unsigned char* out, Py_ssize_t n) noexcept nogil
