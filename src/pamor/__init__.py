"""Body language for robots."""
