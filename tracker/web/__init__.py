"""The local web app: server-rendered pages over the Python API, on loopback only."""
