import json

import numpy as np

from storystitch.learned import encoder

TEXTS = ["Ann sang.", "The smith quenched the blade, and steam filled the forge."]


def computed(model, texts=TEXTS):
    return encoder.Transformer(str(model)).compute(texts)


def write_json(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(content))


def assert_same(found, expected):
    for one, other in zip(found, expected, strict=True):
        np.testing.assert_allclose(one.sentence, other.sentence, atol=1e-5)
        np.testing.assert_allclose(one.tokens, other.tokens.astype(int), atol=1)
        np.testing.assert_array_equal(one.offsets, other.offsets)
