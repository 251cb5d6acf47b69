"""From files to fragments, passages, mentions, roles and times."""
