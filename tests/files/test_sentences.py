import pytest

from storystitch.ingest.files.running_text.sentences import split_sentences

# A bar marks each break.
CASES = [
    "The sea rose.|The boat sank!|Who saw it?|Nobody.",
    "Mr. and Mrs. Roe met Dr. Lee, Gen. Park and the Rev. Ames.|They talked.",
    "J. R. Hart wrote to A. B. Cole.|He never answered.",
    "It was I.|Peter knew.",
    "A 6 . 1 - magnitude quake struck .|It killed 22 .|Homes fell .",
    "They chose plan B.|Then it rained.",
    "The U.S. Navy came at 5 p.m. on Monday.|It left at 9 a.m.|The town slept.",
    "It hit at 2:37 p.m. Tuesday, the U.S. Geological Survey said.|Homes fell.",
    "At about 9 a.m. I saw a van.|On Monday at 4:30 p.m. The Times rang.|I left.",
    "She prayed at St. Mary's on Elm St.|Then she left.",
    "It opened on Jan. 5 at No. 10.|He said no.|Ann agreed.",
    "They took rope, oars, etc. and left.|It cost $3.50.|22 people came.",
    "Some boats, e.g. Petrel, stayed.|Acme Inc. paid.",
    '"Stop!" he cried.|"Why?" Ann asked.|"Run!"|Ann ran.',
    '"Is it you?" the keeper asked.|Nobody spoke.',
    'He said, "Go home. It is late."|Then he left.',
    '"Go home," he said.|"It is late. Sleep."|She went.',
    '"Why?"|He said to them, "Go."|"Now?"|Peter said to him, "Yes."',
    '"Why?" Peter said to him.|"Go!" Dr. Roe shouted angrily, and left.',
    '"Who is there?"|Peter said, "It is I."',
    "He said, 'Go home. It isn't safe.'|The sailors' wives left.|They wept.",
    "He waited... and waited.|He waited . . . and left.|Then...|Nothing.",
    "The boat (it was old. Very old) sank.|(Nobody drowned.)|All cheered.",
    "The boat sank.[12]|All were saved.",
    "1. The boat sank.|All were saved.",
    "the boat sank.|i swam home with mr. roe.|it was cold.",
    "See example.org/a.B for more.|It is free.",
]


@pytest.mark.parametrize("marked", CASES)
def test_breaks(marked):
    assert split_sentences(marked.replace("|", " ")) == marked.split("|")


def test_curly_quotes_split_like_straight_ones():
    sentences = ["“Stop! Wait!” Ann cried.", "He said, ‘Go. It isn’t safe.’", "She went."]
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_long_speech_is_split_and_the_next_short_one_is_not():
    speech = " ".join(["We rowed all night against the wind."] * 12)
    sentences = split_sentences(f'"{speech}" He sat. She said, "Rest. Eat."')
    assert len(sentences) == 14
    assert sentences[-2:] == ["He sat.", 'She said, "Rest. Eat."']
