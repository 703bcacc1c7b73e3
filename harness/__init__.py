"""What tests, benchmarks and scripts share: real servers, browsers and independent checkers."""
