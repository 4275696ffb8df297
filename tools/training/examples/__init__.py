"""For each network, the labelled pictures that it learns from."""
