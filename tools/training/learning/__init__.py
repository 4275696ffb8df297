"""The networks, their losses, and how a run trains and saves them."""
