cimport cython

from segmenter.words.dictionary cimport Dictionary, grade_of
from segmenter.text.passage cimport Passage, Spans
from segmenter.words.user_trie cimport UserTrie

cdef int add_inner_words(Passage text, Dictionary model, UserTrie user, Spans out) except -1 nogil
@cython.locals(found=bint, known='long long', listed='long long')
cdef int add_words_from(
    Passage text, Dictionary model, UserTrie user, Spans out, Py_ssize_t start, Py_ssize_t end
) except -1 nogil
