"""What everything else stands on: refusals, names, text, cards and features."""
