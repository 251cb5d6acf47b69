import pytest

import storystitch
from storystitch import demo
from storystitch.app.planning import analyse_as


@pytest.fixture(scope="session")
def flood_articles():
    return analyse_as(storystitch.read(demo.files("news")), "news")


@pytest.fixture(scope="session")
def flood(flood_articles):
    return storystitch.stitch(flood_articles, kind="news")
