import pytest

from storystitch.ingest.files import read
from storystitch.ingest.files.omissions import Reason

TOLD = [
    "A ferry lost its rudder off Gull Rock and drifted for most of the night.",
    "The keeper of the light saw its lamps at two and woke the crew of the lifeboat.",
    "They took off 12 passengers, a dog and the mail before the tide turned against them.",
    "The ferry struck the reef at dawn and broke in two within the hour.",
    "Its owner told the harbour board that he would build another by the spring.",
]
A, B, C, D, E = TOLD
MENU = '<a href="/">Home</a> | <a href="/sea">At sea</a> | <a href="/next">Next chapter</a>'
TITLE = "<h1>Ferry lost</h1>"


def marked(mark):
    return C.replace("12", f"12{mark}") + mark


def paragraphs(*texts):
    return "".join(f"<p>{text}</p>" for text in texts)


PAGES = {
    "a lead in a heading": f"<article>{TITLE}<h2>{A}</h2>{paragraphs(B, C, D, E)}</article>",
    "a lead above the article": f"""<header>{TITLE}<div class="dek">{A}</div></header>
        <article><div class="article-body">{paragraphs(B, C, D, E)}</div></article>""",
    "an advert between two parts": f"""<main><article>{TITLE}
        <div class="article-body">{paragraphs(A, B, C)}</div>
        <div class="ad-slot"><p>Try our oars for a month and pay nothing.</p></div>
        <div class="article-body ad-free">{paragraphs(D, E)}</div></article>
        <article><p>A second ferry was launched at Elm on Friday.</p></article></main>""",
    "an advert among plain boxes": f"""<div>{MENU}</div><div id="x">{TITLE}
        <div class="entry-content">{paragraphs(A, B, C)}</div><div>Advertisement</div>
        <div class="rest">{paragraphs(D, E)}</div></div><div>© The Gull.</div>""",
    "boxes within the story": f"""<article>{TITLE}{paragraphs(A, B)}
        <figure><img src="a.png"><figcaption>The ferry in June.</figcaption></figure>
        <p>Read more: <a href="/oars">How oars are made at Elm</a></p>{paragraphs(C)}
        <aside><p>Our letter comes each Friday.</p></aside><p hidden>Check this.</p>
        <p>{D.replace("struck", "<del>missed</del> struck")}</p>{paragraphs(E)}</article>""",
    "a blog": f"""<body class="has-sidebar"><div class="sidebar-layout">
        <div class="post tag-social category-ads"><h2><a href="/ferry">Ferry lost</a></h2>
        <div class="post-body">{"<br><br>".join(TOLD)}</div><div class="share-bar">Share</div></div>
        <div id="comments">{paragraphs(*["I was there that night, and it was cold."] * 20)}</div>
        <div class="sidebar"><p>I write about boats.</p></div></div></body>""",
    "a layout table": f"""<table><tr><td>{MENU}</td><td><font>{"<br><br>".join(TOLD)}<br>
        {MENU}</font></td></tr></table>""",
    "an encyclopedia": f"""<main>{TITLE}<div id="siteSub">From a free encyclopedia</div>
        <div class="mw-parser-output"><div class="hatnote">For the song, see below.</div>
        <table class="infobox"><tr><th>Built</th><td>1901</td></tr></table>{paragraphs(A, B)}
        <h2>Rescue<span class="mw-editsection">[<a href="/e">edit</a>]</span></h2>
        <p>{marked('<sup class="reference"><a href="#n1">[1]</a></sup>')}</p>
        <p>{D}<sup>[<i>citation needed</i>]</sup></p>{paragraphs(E)}<h2>References</h2>
        <ol class="references"><li id="n1">Harker gives the number as nine.</li></ol>
        <div class="navbox">{MENU}</div></div></main>""",
    "a wiki's transcription": f"""<div id="content">{TITLE}
        <div class="ws-noexport"><p>This tale was first printed in 1901.</p>{MENU}</div>
        <div class="prp-pages-output">{paragraphs(A, B)}
        <p>{C.replace("a dog", '<span class="pagenum ws-pagenum">14</span>a dog')}</p>
        {paragraphs(D, E)}</div><div class="licenseContainer">It is free to copy.</div></div>""",
    "an old book": f"""<section class="pg-boilerplate" id="pg-header"><p>Copy it.</p></section>
        {TITLE}<table><tr><td><a href="#c1">THE FERRY</a></td><td>1</td></tr></table>
        <div class="chapter"><h2><a id="c1"></a>CHAPTER I.<br>In which a ferry is lost.</h2>
        {paragraphs(A, B, marked('<a href="#f1" class="pginternal">[1]</a>'))}
        <div class="poem"><div class="stanza"><span class="i0">{D}</span></div></div>
        <div class="figcenter"><span class="caption">The reef at dawn.</span></div>{paragraphs(E)}
        <p><a name="f1"></a>[1] Harker gives the number as nine.</p></div>""",
    "a sentence in a box": f'{paragraphs(A, B)}<div class="center">{C}</div>{paragraphs(D, E)}',
    "plain superscripts": paragraphs(A, B, marked("<sup>3</sup>"), D, E),
    "styled superscripts": "<style>.c4{vertical-align:super}</style>"
    + paragraphs(A, B, marked('<span class="c4">3</span>'), D, E),
}


@pytest.mark.parametrize("shape", PAGES)
def test_a_page_gives_its_whole_story_and_nothing_else(texts, shape):
    assert texts("a.html", f"<!DOCTYPE html>{PAGES[shape]}") == TOLD


def test_what_is_left_out_is_reported(left_out):
    page = f"<nav>{MENU}</nav>{PAGES['an advert between two parts']}"
    assert set(left_out("a.html", page)) == {
        ("paragraph 1", "Home | At sea | Next chapter", Reason.NAVIGATION),
        ("paragraph 1", "Ferry lost", Reason.HEADING),
        ("paragraph 4", "Try our oars for a month and pay nothing.", Reason.ADVERT),
        ("paragraph 6", "A second ferry was launched at Elm on Friday.", Reason.SURROUNDINGS),
    }


@pytest.mark.parametrize(
    "number",
    [
        "<sup>{}</sup>",
        '<sup class="versenum">{}&nbsp;</sup>',
        '<span class="verse" id="V{0}">{0}&nbsp;</span>',
        '<span class="reftext"><a href="/{0}"><b>{0}</b></a></span>',
    ],
)
def test_verse_numbers(rows, number):
    note = '<sup class="footnote">[<a href="#a">a</a>]</sup>'
    verses = [f"{number.format(n)}{text}{note}" for n, text in enumerate(TOLD, start=1)]
    page = f"""<div>{MENU}<h3>The ferry</h3>{paragraphs(" ".join(verses[:3]), *verses[3:])}
        <div class="footnotes"><ol><li id="a">Or, a barge.</li></ol></div>{MENU}</div>"""
    assert rows("a.html", page) == [("a", str(n), text) for n, text in enumerate(TOLD, start=1)]


def test_a_large_chapter_number_stands_for_the_first_verse(rows):
    page = f'<p><span class="chapternum">7 </span>{A} <sup class="versenum">2 </sup>{B}</p>'
    assert rows("a.html", page) == [("a", "1", A), ("a", "2", B)]


def test_list_items_stay_apart(texts):
    items = ["Rudder Lost", "the ferry drifts", "the lifeboat comes"]
    page = f"<article><p>{A}</p><ul><li>{'<li>'.join(items)}</ul><p>{B}</p></article>"
    assert texts("a.html", page) == [A, *items, B]


def test_a_section_runs_to_the_next_heading_of_its_level_and_cites_paragraphs(save):
    page = f"<p>{A}<h2>The rescue</h2><p>{B}<h3>At two</h3><p>{C}<h2>The wreck</h2><p>{D}"
    [fragment] = read(save("a.html", page), part="The rescue")
    cited = [(one.text, one.locator) for one in fragment.passages]
    assert cited == [(B, "paragraph 2"), (C, "paragraph 3")]


def test_short_lists_and_sections_beside_one_long_paragraph_are_story(texts):
    page = f"<h1>Notes</h1><p>{A} {B}<ul><li>crew wakes<li>boat out</ul><h2>Dawn</h2><p>It sank."
    assert texts("a.html", page) == [A, B, "crew wakes", "boat out", "It sank."]
