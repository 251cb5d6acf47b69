"""Finding, resolving and comparing times, for every kind of story."""
