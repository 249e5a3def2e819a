cimport cython

from segmenter.kernels.passage cimport Passage, Spans
from segmenter.kernels.user_trie cimport UserTrie
from segmenter.kernels.word_features cimport WordFeatures

cdef int LONGEST_WORD, JOIN, SPACE

cdef int add_inner_words(Passage text, WordFeatures model, UserTrie user, Spans out) except -1 nogil
@cython.locals(found=bint, known=int, listed=int)
cdef int add_words_from(
    Passage text, WordFeatures model, UserTrie user, Spans out, Py_ssize_t start, Py_ssize_t end
) except -1 nogil
