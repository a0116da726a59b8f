"""Text and affect in, a stream of 8-frame windows out."""
