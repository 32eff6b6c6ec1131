"""Work on a whole database: migrations, backups, copies and compacting."""
