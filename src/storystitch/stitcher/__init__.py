"""From fragments to a timeline. Nothing here knows of a database or of the user's files."""
