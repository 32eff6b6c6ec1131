"""What happens to a character or an NPC: effects, hit points, gear, trackers and story time."""
