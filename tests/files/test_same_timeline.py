"""Through the real models, the form of a file makes no difference to the timeline."""

import json
import textwrap
import unicodedata
from dataclasses import replace

from files.documents import pdf_file, word_file

import storystitch
from storystitch import demo


def unlocated(paths):
    return [
        replace(one, passages=tuple(replace(passage, locator=None) for passage in one.passages))
        for one in storystitch.read(paths)
    ]


def test_documents_give_the_timeline_of_clean_text(save, tmp_path):
    clean = demo.files("narrative")
    savers = {
        "docx": lambda text: word_file(lambda document: document.add_paragraph(text)),
        "pdf": lambda text: pdf_file([[*textwrap.wrap(text, 70), "1"]]),
        "html": lambda text: f"<nav><a href=/>Home</a></nav><article><p>{text}</p></article>",
        "txt": lambda text: f"THE FLOOD\n\n{textwrap.fill(text, 50)}".encode("utf-16"),
    }
    for path, (suffix, saved) in zip(clean, savers.items(), strict=True):
        save(f"{path.stem}.{suffix}", saved(" ".join(path.read_text(encoding="utf-8").split())))
    expected = storystitch.stitch(unlocated(clean))
    assert expected.parallels
    assert storystitch.stitch(unlocated(tmp_path)).to_dict() == expected.to_dict()


def test_rows_keep_their_typography_and_give_the_same_events(save):
    tellings = {
        "Keeper": ["José didn't light the lamp.", '"Row out," he said.', "The boat hit the reef."],
        "Pilot": ["José didn't kindle the lamp.", "The boat struck the reef.", "We swam ashore."],
    }

    def events(retype):
        rows = [{"fragment": n, "text": retype(t)} for n, texts in tellings.items() for t in texts]
        timeline = storystitch.stitch(storystitch.read(save("t.json", json.dumps(rows))))
        return [
            [(m.passage, timeline.mention(m).lemma) for m in e.mentions] for e in timeline.events
        ]

    def typeset(text):
        curled = text.replace("'", "’").replace('"', "“", 1).replace('"', "”")
        return unicodedata.normalize("NFD", curled.replace(" ", "\xa0"))

    expected = events(str)
    assert any(len(event) > 1 for event in expected)
    assert events(typeset) == expected
