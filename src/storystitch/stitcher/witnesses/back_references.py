"""Mentions that only point back at an event which the witness has told: "before it struck"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from storystitch.lang import en
from storystitch.model import Fragment, Mention, MentionRef, Merge, PassageRef

_CONFIDENCE = 0.9


def back_references(accounts: Sequence[Fragment]) -> Iterator[Merge]:
    """Join each such mention, as `b`, to the one that it points at.

    The passage must announce that it looks back, and only one earlier mention may fit.
    """
    for account in (one for one in accounts if one.is_english):
        told: dict[tuple[str, str], list[MentionRef]] = {}
        for passage in account.passages:
            refs = [MentionRef(account.name, passage.id, m.start, m.end) for m in passage.mentions]
            if en.LOOKS_BACK.search(passage.text):
                for ref, mention in zip(refs, passage.mentions, strict=True):
                    fitting = told.get(_key(mention), ())
                    if len(fitting) == 1 and en.BEFORE_A_HAPPENING.search(
                        passage.text, 0, ref.start
                    ):
                        yield Merge(fitting[0], ref, _CONFIDENCE)
                        break
            for ref, mention in zip(refs, passage.mentions, strict=True):
                if mention.form != "passage" and mention.mode == "happens":
                    told.setdefault(_key(mention), []).append(ref)


def before_their_referents(
    accounts: Sequence[Fragment], references: Sequence[Merge]
) -> tuple[list[Fragment], set[PassageRef]]:
    """Return the accounts with each such passage before the one that it points at, and those."""
    by_name = {account.name: account for account in accounts}
    for merge in references:
        account = by_name[merge.a.fragment]
        passages, ids = list(account.passages), [one.id for one in account.passages]
        target, source = ids.index(merge.a.passage), ids.index(merge.b.passage)
        passages.insert(min(target, source), passages.pop(source))
        by_name[account.name] = replace(account, passages=tuple(passages))
    return list(by_name.values()), {merge.b.passage_ref for merge in references}


def _key(mention: Mention) -> tuple[str, str]:
    subjects = (role for role in mention.roles if role.end <= mention.start)
    subject = next((r.referent or r.text for r in subjects if r.label in ("agent", "patient")), "")
    return mention.lemma, subject.lower().rpartition(" ")[2]
