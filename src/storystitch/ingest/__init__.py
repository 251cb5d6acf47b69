"""From files to fragments, passages, mentions, roles and times."""

LANGUAGE_MODEL = "en_core_web_sm"
