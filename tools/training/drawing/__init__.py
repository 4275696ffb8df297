"""Paint, wear and the parts of a meter's face."""
