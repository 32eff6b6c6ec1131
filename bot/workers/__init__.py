"""Long work, done in child processes so that it holds up no command."""
