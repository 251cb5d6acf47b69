"""Who is who: the beings of each telling, joined across tellings by the part that they play."""
