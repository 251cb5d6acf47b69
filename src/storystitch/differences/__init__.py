"""Where tellings disagree: they fill one slot with things that exclude each other.

What one merely omits, calls "he", or says in other words, is no difference.
"""
