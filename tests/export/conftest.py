import pytest

from export import stories


@pytest.fixture(scope="session")
def ferry():
    return stories.ferry()


@pytest.fixture(scope="session")
def slipper():
    return stories.slipper()


@pytest.fixture(scope="session")
def flood():
    return stories.flood()


@pytest.fixture(scope="session")
def inquest():
    return stories.inquest()


@pytest.fixture(scope="session")
def hostile():
    return stories.hostile()


@pytest.fixture
def visit(chromium, tmp_path):
    """Open a timeline's page offline. A script error or a request for anything fails the test."""
    contexts, faults = [], []

    def open_page(timeline, at="", beside=None, **options):
        """With `beside`, open another tab of that page's browser."""
        path = tmp_path / "story.html"
        timeline.export(path, title="The ferry")
        contexts.append(beside.context if beside else chromium.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url))
        page.goto(path.as_uri() + at)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
