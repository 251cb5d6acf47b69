import pytest

import storystitch
from storystitch import demo
from storystitch.ingest.analysis import analyse


@pytest.fixture(scope="session")
def flood_articles():
    return analyse(storystitch.read(demo.files("news")), kind="news")


@pytest.fixture(scope="session")
def flood(flood_articles):
    return storystitch.stitch(flood_articles, kind="news")
