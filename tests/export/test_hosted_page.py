"""What a host needs of the page: its blocks, its hooks, its references and swapping."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from export import stories
from storystitch import corrections
from storystitch.export.edition import Edition
from storystitch.export.page import render
from storystitch.export.page.review_queue import review_queue
from storystitch.export.templating import environment

HOST = """{% extends "page.html" %}
{% block policy %}{{ super() }} 'nonce-host'{% endblock %}
{% block controls %}<button id="undo">{{ label }}</button>{% endblock %}
{% block saving %}{% endblock %}{% block applying %}{% endblock %}
{% block scripts %}{{ super() }}<script type="module" nonce="host">
storystitch.hooks.decide = (match, kind) => { globalThis.decided = [kind, ...match.pairs]; };
storystitch.hooks.order = (matches) => matches.filter(({ about }) => about === "mentions");
</script>{% endblock %}"""


def hosted(timeline):
    return render(Edition(timeline), environment().from_string(HOST), label="Undo").decode()


@pytest.fixture
def host(chromium):
    page, faults = chromium.new_page(viewport={"width": 1000, "height": 500}), []
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert faults == []


def test_a_host_adds_controls_orders_the_queue_and_takes_the_decisions(host, ferry):
    host.set_content(hosted(ferry))
    host.click("nav >> text=Review")
    expect(host.locator("#toolbar #undo")).to_have_text("Undo")
    expect(host.locator(".download")).to_have_count(0)
    for key in "jr":
        host.keyboard.press(key)
    assert host.evaluate("decided") == ["unlink", ["Clerk:3@9", "Pilot:3@9"]]
    expect(host.locator("#review-count")).to_have_text("9 to review")


def test_every_reference_in_the_page_is_one_that_a_correction_takes(host, ferry):
    host.set_content(hosted(ferry))
    data = host.evaluate("storystitch.data")
    passages = data["passages"].values()
    ends = "all => all.map(({dataset}) => [dataset.first, dataset.last])"
    wanted = [
        *(("exclude", passage["ref"]) for passage in passages),
        *(("split", ref) for passage in passages for _, _, ref in passage["mentions"]),
        *(("join", *pair) for pair in host.locator("#reading [data-first]").evaluate_all(ends)),
        *(("unite", *one["refs"].values()) for one in data["characters"][:2]),
        *(("dismiss", *pair) for one in data["differences"] for pair in one["pairs"]),
    ]
    made = [str(corrections.make(*one, fragments=ferry.fragments)) for one in wanted]
    assert made == [" ".join(one) for one in wanted]
    assert len(made) == 12 + 13 + 4 + 2 + 2


def test_a_swap_keeps_the_view_place_folds_search_and_hidden_tellings(host, ferry):
    host.set_content(hosted(ferry))
    host.click("#tellings summary")
    host.get_by_label("Widow").uncheck()
    host.fill("#search input", "squall")
    host.press("#search input", "Enter")
    host.locator("#synopsis-2 .echo summary").click()
    host.evaluate("storystitch.goTo('synopsis-2')")
    squall = host.locator(".passage", has_text="A squall struck")
    top = squall.bounding_box()["y"]

    first, second, *rest = ferry.episodes
    newer = replace(ferry, episodes=(first, replace(second, title="Gale"), *rest), notices=())
    host.evaluate("html => storystitch.swap(html)", hosted(newer))
    expect(host.locator("#synopsis-2 h2")).to_contain_text("Gale")
    expect(host.locator("#search output")).to_contain_text("found")
    expect(host.locator(".passage", has_text="My son")).to_be_hidden()
    expect(host.locator("#synopsis-2 .echo p")).to_be_hidden()
    assert squall.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_the_queue_opens_with_the_doubtful_match_that_holds_most_in_place():
    told = {
        "a": ["It {rained:1.1}.", "It {hailed:1.2}.", "We {ate:1.3}.", "We {left:2.1}."],
        "b": ["Rain {fell:1.1}.", "Hail {fell:1.2}.", "We {dined:1.3}.", "We {went:2.1}."],
    }
    told["b"] += [f"We {{walked:3.{n}}}." for n in range(5)]
    story = stories.timeline(told, sure={"1.1": 0.9, "1.2": 0.4, "1.3": 0.8, "2.1": 0.6})
    queue = [one for one in review_queue(story) if one.match in story.parallels]
    assert [(one.match.a.passage, one.stake) for one in queue] == [
        ("a:4", 7),
        ("a:2", 2),
        ("a:3", 2),
        ("a:1", 2),
    ]
