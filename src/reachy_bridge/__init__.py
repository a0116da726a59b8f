"""Text and affect in, head and antenna motion out, to a Reachy Mini."""
