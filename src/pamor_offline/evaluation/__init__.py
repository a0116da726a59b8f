"""The measurements behind `pamor evaluate`."""
