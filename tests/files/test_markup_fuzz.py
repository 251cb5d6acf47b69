"""However markup is put together, reading it gives sound fragments or an InputError."""

from files.test_epub import epub
from files.test_fuzz import check
from files.test_scripture import osis
from files.test_tei_input import tei
from files.test_word_processors import flat_odt, rtf
from hypothesis import given, settings
from hypothesis import strategies as st

WORDS = st.sampled_from(["It rose. ", "mil-", "ler", " ", "3", "²", "…", "*", "\xad", "\n"])


def trees(openings):
    """Nest elements, which are given as their opening tags."""

    def element(inner):
        tags = st.sampled_from(openings.split("|"))
        return st.builds(
            lambda tag, held: f"<{tag}>{''.join(held)}</{tag.split()[0]}>",
            tags,
            st.lists(inner, max_size=4),
        )

    return st.lists(st.recursive(WORDS, element, max_leaves=12), max_size=4).map("".join)


def strings(controls):
    return st.lists(WORDS | st.sampled_from(controls.split("|")), max_size=25).map("".join)


@settings(max_examples=200)
@given(
    trees(
        "div|div n='1'|div type='verse' n='2'|div type='telling'|head|p|p n='1'|ab|ab n='1'|l|"
        "l n='1'|lg n='x'|s|seg n='1'|sp|speaker|note|choice|app|rdg|del|hi rend='sup'|gap|pb|"
        "pb n='–'|lb break='no'|lb n='1'|milestone unit='verse' n='1'|milestone unit='book' n='1'"
    )
)
def test_tei(body):
    check("xml", tei(body).encode())


@given(
    trees(
        "verse|verse osisID='A.1.1'|verse osisID='1'|verse osisID=':'|verse eID='a'|title|note|p|"
        "chapter osisID='B.2'|div type='book' osisID='A'|hi type='super'|q marker='x'"
    )
)
def test_osis(body):
    check("osis", osis(body).encode())


@settings(max_examples=200)
@given(
    strings("\\v |\\v 1 |\\c |\\c 2 |\\id |\\p |\\s |\\f + |\\f*|\\w |\\w*|\\*|\\vp |\\tr |\\z |\\")
)
def test_usfm(body):
    check("usfm", f"\\c 1\n{body}".encode())


@settings(max_examples=200)
@given(
    strings(r"{|}|\par |\u-10179|\u0|\uc9|\'81|\'|\*|\bin9|\super |\v |\s1 |\ud|\footnote|\f2|\\")
)
def test_rtf(body):
    check("rtf", rtf(body).encode())


@given(trees("text:p|text:h|text:h text:outline-level='²'|text:list|text:note|text:change"))
def test_open_document(body):
    check("odt", flat_odt(body).encode())


@given(
    trees(
        "p|h2|hgroup|li|sup|body|a href='#a'|p id='a'|aside epub:type='note'|figcaption|"
        "span epub:type='pagebreak' title='4'|div class='pagenum'"
    )
)
def test_epub(body):
    check("epub", epub(body, body))
