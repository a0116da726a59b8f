"""What a robot can be told, what it answers, and the JSON of both."""
