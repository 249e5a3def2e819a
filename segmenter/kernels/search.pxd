cimport cython

from segmenter.kernels.dictionary cimport Dictionary, grade_of
from segmenter.kernels.passage cimport Passage, Spans
from segmenter.kernels.user_trie cimport UserTrie

cdef int LONGEST_WORD, JOIN, SPACE

cdef int add_inner_words(Passage text, Dictionary model, UserTrie user, Spans out) except -1 nogil
@cython.locals(found=bint, known='long long', listed='long long')
cdef int add_words_from(
    Passage text, Dictionary model, UserTrie user, Spans out, Py_ssize_t start, Py_ssize_t end
) except -1 nogil
