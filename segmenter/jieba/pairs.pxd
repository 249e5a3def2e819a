cimport cython

from segmenter.text.passage cimport Spans

cdef class pair:
    cdef public str word, flag

@cython.locals(made=pair, k=Py_ssize_t)
cdef list with_flags(list words, Spans spans, list names)
