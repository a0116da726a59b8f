"""Corpus building, training and export: the only home of torch."""
