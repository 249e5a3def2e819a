cimport cython

@cython.locals(character=Py_UCS4)
cpdef bint may_be_keyword(str word, stop_words) except -1
@cython.locals(counts=dict, kept=list, weights=dict, total=Py_ssize_t, weight=double)
cpdef dict tf_idf(list found, stop_words, figures, unlisted)
