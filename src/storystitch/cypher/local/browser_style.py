"""The captions and colours of a story in Neo4j Browser."""

import json

_NODES = {  # label: fill, text, diameter
    "Story": ("#3d405b", "#ffffff", 80),
    "Episode": ("#e9b44c", "#222222", 80),
    "Event": ("#2a7f9e", "#ffffff", 65),
    "Fragment": ("#7b5ea7", "#ffffff", 80),
    "Passage": ("#cdbfe6", "#222222", 65),
    "Mention": ("#bfe3d0", "#222222", 50),
    "Character": ("#4c956c", "#ffffff", 65),
    "DigestLine": ("#8c5e3c", "#ffffff", 80),
    "Time": ("#f4c7ab", "#222222", 50),
    "Correction": ("#c1443c", "#ffffff", 65),
}
_RELATIONSHIPS = {  # relationship: colour, width
    "THEN": ("#2a7f9e", 5),
    "PART_OF": ("#e9b44c", 1),
    "PARALLEL": ("#7b5ea7", 3),
    "DIFFERS": ("#e07a1f", 3),
    "INVOLVES": ("#4c956c", 1),
    "CAUSES": ("#c1443c", 3),
    "RELATED": ("#c1443c", 1),
}


def command() -> str:
    """Return the Browser command, less its colon, that sets the captions and colours."""
    nodes = {
        f"node.{label}": {
            "color": fill,
            "border-color": fill,
            "text-color-internal": text,
            "diameter": f"{diameter}px",
            "caption": "{name}",
        }
        for label, (fill, text, diameter) in _NODES.items()
    }
    relationships = {
        f"relationship.{name}": {"color": colour, "shaft-width": f"{width}px"}
        for name, (colour, width) in _RELATIONSHIPS.items()
    }
    return f"style {json.dumps(nodes | relationships)}"
