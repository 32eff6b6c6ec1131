"""What every action goes through: its context, access, the runner, the journal and replay."""
