"""Running a fight, and taking a turn in one."""
