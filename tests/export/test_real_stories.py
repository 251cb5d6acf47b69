"""The exports on what the real stitcher makes."""

import pytest
from playwright.sync_api import expect

import storystitch
from storystitch import corrections, demo, export


@pytest.fixture(scope="module", params=["narrative", "news"])
def stitched(request):
    return storystitch.stitch(storystitch.read(demo.files(request.param)), kind=request.param)


def test_a_match_rejected_in_the_page_is_gone_from_the_next_stitch(stitched, visit, tmp_path):
    page = visit(stitched, "#review")
    page.select_option("#review-filter", "mentions")
    page.locator(".match").first.get_by_text("Reject").click()
    page.locator(".match").last.get_by_text("Accept").click()
    with page.expect_download() as started:
        page.click(".download:visible")
    started.value.save_as(tmp_path / "corrections.csv")
    ruled = corrections.read_csv(tmp_path / "corrections.csv")

    again = storystitch.stitch(stitched.fragments, kind=stitched.kind, corrections=ruled)
    event_of = {ref: e for e in again.events + again.unplaced for ref in e.mentions}
    rejected, accepted = corrections.resolve(ruled, again.fragments)[0]
    assert event_of[rejected.a.mention] != event_of[rejected.b.mention]
    assert event_of[accepted.a.mention] == event_of[accepted.b.mention]
    page = visit(again, "#synopsis")
    expect(page.locator(".passage .confirmed").first).to_be_visible()
    expect(page.locator("[data-correction] small")).to_contain_text(["unlink ", "link "])


def test_every_document_can_be_made_of_the_demos(stitched):
    title = stitched.episodes[0].title
    for format in "html", "markdown", "csv", "svg", "graphml":
        assert title.split()[0] in export.render(stitched, format).decode()
    for format in "xlsx", "docx":
        assert export.render(stitched, format).startswith(b"PK")


def test_kings_and_chronicles_differ_on_their_figures_and_mostly_agree(corpora):
    timeline = storystitch.stitch(
        storystitch.read([corpora / "stories/kings/solomon/fragments.jsonl"])
    )
    found = [{timeline.words(side[0]) for side in d.variants} for d in timeline.differences]
    assert {"two thousand", "three thousand"} in found
    assert {"Hiram", "Huram"} not in found
    assert len(found) < len(timeline.parallels) / 10
    assert (
        sum(one.agreement == "agrees" for one in timeline.parallels) > len(timeline.parallels) / 2
    )
