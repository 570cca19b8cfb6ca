"""The file formats that outside solvers read, and the answers that they print."""
