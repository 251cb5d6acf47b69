"""Term matrices give what scikit-learn would."""

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from storystitch.support.term_matrices import bags, term_matrix, tfidf

DOCUMENTS = [{"fox": 2, "hen": 1}, {}, {"owl": 0.5, "fox": 1}, {"hen": 0}]


def test_weights_are_scikit_learns():
    counts = DictVectorizer(dtype=np.float32, sort=False).fit_transform([*DOCUMENTS, {"": 1}])[:-1]
    for ours, theirs in [
        (term_matrix(DOCUMENTS), counts),
        (bags(DOCUMENTS), normalize(counts)),
        (tfidf(term_matrix(DOCUMENTS)), TfidfTransformer().fit_transform(counts)),
    ]:
        assert ours.dtype == np.float32
        assert np.allclose(ours.toarray(), theirs.toarray())


def test_no_documents_or_no_terms_still_make_a_matrix():
    assert bags([]).shape == (0, 1)
    assert tfidf(term_matrix([[], []])).toarray().tolist() == [[0], [0]]
