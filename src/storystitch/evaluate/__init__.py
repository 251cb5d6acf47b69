"""Measures, baselines and corpus runners."""
