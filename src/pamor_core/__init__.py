"""The shared vocabulary: the G1's body, motion, affect, actions and the topic contract."""

import os

# ONNX Runtime reads this as it is imported, and would otherwise keep a device id and telemetry in the user's cache.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
