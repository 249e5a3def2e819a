cimport cython

from segmenter.text.passage cimport Passage

@cython.locals(before=int, after_number=bint, before_number=bint)
cdef void tie_loose_marks(Passage text) noexcept nogil
