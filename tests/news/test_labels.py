from storystitch.model import Mention, MentionRef, Passage, Report
from storystitch.plot.happenings import Happening
from storystitch.plot.mention_row import Row


def told_as(*gists):
    rows = [
        Row(
            MentionRef("a", str(at), 0, 4),
            Mention(0, 4, "sank"),
            Report(gist=gist),
            Passage(str(at), "sank"),
            0,
            at,
            None,
            None,
        )
        for at, gist in enumerate(gists)
    ]
    return Happening(range(len(rows)), rows, None, 1, 1)


def test_of_equally_typical_gists_the_first_is_the_label_however_words_hash():
    for n in range(200):
        shared = f"ferry{n} bay{n} night{n} storm{n}"
        first, second = f"{shared} old{n} red{n} big{n}", f"{shared} new{n} blue{n} small{n}"
        assert told_as(first, second, f"ferry{n} bay{n}").label == first
