"""The queue, the stop and the results, which every body shares."""
