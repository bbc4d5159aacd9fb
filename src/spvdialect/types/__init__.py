"""Types and attributes whose syntax is too irregular for a spec, and facts about them."""
