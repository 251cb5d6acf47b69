"""Writing short articles, and finding things in what is made of them. All of it is fiction."""

import storystitch
from storystitch.app.planning import analyse_as
from storystitch.model import Fragment, Passage


def article(name, date, *sentences):
    passages = (Passage(f"{name}{number}", text) for number, text in enumerate(sentences, 1))
    return Fragment(name, tuple(passages), date=date)


def analysed(*sentences, date="2024-04-10"):
    return analyse_as([article("a", date, *sentences)], "news")[0]


def mention(fragment, text):
    return next(one for _, one in fragment.mentions() if one.text == text)


def stitched(*articles, **options):
    return storystitch.stitch(articles, kind="news", **options)


def event(timeline, word, passage):
    """Return the event of the mention `word`, in the passage with that id or those words."""
    for one in (*timeline.events, *timeline.unplaced):
        for ref in one.mentions:
            there = ref.passage == passage or passage in timeline.passage(ref).text
            if there and timeline.mention(ref).text == word:
                return one
    raise AssertionError(f"{word!r} is no mention in {passage!r}")


def position(timeline, word, passage):
    return timeline.events.index(event(timeline, word, passage))


def values(one):
    return [reported.figure.value for reported in one.development.figures]
