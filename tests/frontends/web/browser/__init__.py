"""A package, so that its browser and server stop before other tests run."""
