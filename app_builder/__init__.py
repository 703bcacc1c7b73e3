"""What `scripts/build-app` runs."""
