"""What tools/site is made of. Nothing in the product imports it."""
