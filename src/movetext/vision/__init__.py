"""Pixels to evidence: scoresheets and diagrams."""
