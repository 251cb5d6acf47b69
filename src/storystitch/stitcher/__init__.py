"""Narratives: from analysed tellings to a plan. `narrative` composes the stages."""
