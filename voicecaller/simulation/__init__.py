"""A room and players made of software, for the demo, the tests and the benchmark."""
