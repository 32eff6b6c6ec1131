"""Making rolls: dice, sheet rolls, the GM's calls, contests, saved rolls, secrets and odds."""
