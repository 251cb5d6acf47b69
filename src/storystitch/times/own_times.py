"""The times by which a mention's own sentence dates it."""

from storystitch.model import Mention, Passage, Time


def own_times(mention: Mention, passage: Passage) -> list[Time]:
    """Leave out bounds, and dates carried from other sentences, which are too unsure to cite."""
    links = mention.report.time_links if mention.report else ()
    starts = {one.start for one in links if one.type == "contains" and one.passage == passage.id}
    return [time for time in passage.times if time.start in starts]
