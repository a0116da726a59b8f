"""Tracker models of format version 1. They were distilled from TWIST2, and balance only with these two aids."""
