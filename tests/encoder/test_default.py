import json

import numpy as np
import pytest
from tokenizers import Tokenizer

import storystitch
from storystitch import SetupError, demo
from storystitch.learned import encoder
from storystitch.learned.encoder.model_files import ModelFiles


def test_a_vector_does_not_depend_on_its_batch():
    texts = ["Ann sang.", "Bob danced.", "The band played until the sun came up."]
    together, [alone] = encoder.load().compute(texts), encoder.load().compute(texts[:1])
    assert together[0].sentence == pytest.approx(alone.sentence, abs=1e-6)


def test_a_long_passage_is_read_to_its_end():
    filler = "The road went on. " * 200
    volcano, wedding = encoder.load().compute([filler + "Lava erupted.", filler + "They married."])
    [query] = encoder.load().compute(["Lava erupted."])
    ending = (len(filler), len(filler) + 12)
    assert (
        volcano.spans([ending])[0] @ query.sentence
        > wedding.spans([ending])[0] @ query.sentence + 0.2
    )
    assert not np.allclose(volcano.sentence, wedding.sentence)


@pytest.mark.parametrize("words", [0, 1, 254, 255, 476, 477, 900])
def test_the_windows_are_those_that_the_tokenizer_would_cut(words):
    tokenizer = Tokenizer.from_file(str(ModelFiles(encoder.DEFAULT).require("tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.enable_truncation(256, stride=32)
    first = tokenizer.encode("rain " * words)
    expected = [list(span) for window in (first, *first.overflowing) for span in window.offsets]
    assert encoder.load().compute(["rain " * words])[0].offsets.tolist() == expected


def test_its_digest_is_the_one_that_stored_stories_record():
    assert encoder.load().digest == "8faaae8d8d5a42aa"


def test_a_story_records_the_folder_that_encoded_it(checkpoint_folder):
    fragments = storystitch.read(demo.files("narrative"))
    timeline = storystitch.stitch(fragments, encoder=str(checkpoint_folder))
    usual = storystitch.stitch(fragments)
    assert timeline.settings["models"]["encoder"] == str(checkpoint_folder)
    assert timeline.settings["models"]["encoder_digest"] != encoder.load().digest
    assert [event.mentions for event in timeline.events] == [e.mentions for e in usual.events]


def test_another_encoder_has_its_own_vectors_and_draws_a_notice(checkpoint_folder):
    config = checkpoint_folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"num_hidden_layers": 3}))
    fragments = storystitch.read(demo.files("narrative"))
    usual = storystitch.stitch(fragments)  # Its vectors are kept, and must not be reused.
    timeline = storystitch.stitch(fragments, encoder=str(checkpoint_folder))
    confidences = [[one.confidence for one in found.parallels] for found in (usual, timeline)]
    assert confidences[1] and confidences[1] != confidences[0]
    assert not usual.notices
    assert f"fitted on the encoder {encoder.DEFAULT}" in timeline.notices[0]
    with pytest.raises(storystitch.InputError, match="cannot read those of"):
        storystitch.stitch(fragments, kind="news", encoder=str(checkpoint_folder))


def test_a_folder_that_is_not_there_is_named(tmp_path):
    with pytest.raises(SetupError, match="typo is neither a folder nor the name of a hub model"):
        encoder.Transformer(str(tmp_path / "typo"))
