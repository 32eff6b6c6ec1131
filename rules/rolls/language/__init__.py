"""One small language for an action: `attack the ogre with my longbow +2`. `reader` is the way in."""
