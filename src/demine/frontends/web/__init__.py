"""The web server: the API, and the built client."""
