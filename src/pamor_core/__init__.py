"""The shared vocabulary: the G1's body, motion, affect, actions and the topic contract."""
