"""The files that people upload and take away: sheets, packs and whole games."""
